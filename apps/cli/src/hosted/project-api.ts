import { type ErrorCode, GangwayError, type Problem, readJson } from '#contracts';
import { formatProblem } from '#project';

const deadlineMs = 120_000;

interface Reply<Data> {
  data?: Data;
  errors?: { message: string; extensions?: { code?: ErrorCode } }[];
  /** A refusal from before GraphQL, such as a body that is too large. */
  error?: { code: ErrorCode; message: string };
}

export interface Outcome {
  errors: ({ code: ErrorCode; message: string } & Partial<Problem>)[];
}

interface Page<Node> {
  nodes: Node[];
  pageInfo: { hasNextPage: boolean; endCursor: string | null };
}

export const errorFields = 'errors { code message file line column }';

/** One hosted project, through GraphQL. `$project` is filled in. */
export class ProjectApi {
  constructor(
    readonly origin: string,
    readonly project: string,
    private readonly token: string,
  ) {}

  get label(): string {
    return `${this.project} at ${this.origin}`;
  }

  async request<Data>(query: string, variables: object = {}): Promise<Data> {
    const { data, errors, error } = await this.post<Data>({
      query,
      variables: { ...variables, project: this.project },
    });
    const failure = error ?? (errors?.[0] && { ...errors[0], code: errors[0].extensions?.code });
    if (!failure) return data!;
    if (failure.code === 'unauthenticated') {
      throw new GangwayError(
        failure.code,
        `${this.origin} refused the token: it is wrong, expired or revoked. Make one with the admin scope, in the console or with "gangway org token", and run "gangway login".`,
      );
    }
    throw new GangwayError(failure.code ?? 'invalid_request', failure.message);
  }

  /** Every node of one of the project's lists, or with no project, of the organisation's. */
  async all<Node>(list: string, fields: string): Promise<Node[]> {
    const [declared, passed] = this.project ? ['$project: String!', 'project: $project'] : ['', ''];
    const query = `query (${declared} $after: String) {
      page: ${list}(${passed} after: $after) { nodes { ${fields} } pageInfo { hasNextPage endCursor } }
    }`;
    const nodes: Node[] = [];
    for (let after: string | null = null; ;) {
      const { page }: { page: Page<Node> } = await this.request(query, { after });
      nodes.push(...page.nodes);
      if (!page.pageInfo.hasNextPage) return nodes;
      after = page.pageInfo.endCursor;
    }
  }

  private async post<Data>(body: object): Promise<Reply<Data>> {
    if (!/^[!-~]+$/.test(this.token)) {
      throw new GangwayError(
        'invalid_request',
        'That is not a token. Copy it again, with nothing around it.',
      );
    }
    const response = await fetch(`${this.origin}/graphql`, {
      method: 'POST',
      headers: { authorization: `Bearer ${this.token}`, 'content-type': 'application/json' },
      body: JSON.stringify(body),
      redirect: 'manual',
      signal: AbortSignal.timeout(deadlineMs),
    }).catch((cause: Error) => {
      const why = (cause.cause as NodeJS.ErrnoException | undefined)?.code ?? cause.name;
      throw new GangwayError(
        'unavailable',
        `${this.origin} did not answer (${why}). Check the URL and your network, and try again.`,
        { cause },
      );
    });
    const reply = (await response
      .text()
      .then(readJson)
      .catch(() => null)) as Reply<Data> | null;
    if (reply?.data || reply?.errors?.length || reply?.error?.message) return reply;
    throw new GangwayError(
      'unavailable',
      `${this.origin} answered with status ${response.status}, and not as a Gangway control plane does. Check the URL.`,
    );
  }
}

/** Throws a mutation's errors, if it has any. */
export function succeeded({ errors }: Outcome, advice = ''): void {
  if (!errors[0]) return;
  const lines = errors.map(({ file, ...error }) =>
    file ? formatProblem({ ...error, file, severity: 'error' }) : error.message,
  );
  throw new GangwayError(
    errors[0].code,
    ['Nothing was changed.', ...lines, advice].join('\n').trim(),
  );
}
