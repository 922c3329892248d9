import { connect } from '../credentials/connect.ts';
import { runGangway } from '../harness/command.ts';
import { readReply, type Stack, succeeded, type TestProject, TestUser } from '../harness/index.ts';
import { CookieJar } from '../servers/cookie-jar.ts';
import type { TestTracker } from '../servers/tracker.ts';

export const password = 'correct horse battery';

/** One person's browser, on the control plane's own pages. */
export class Browser {
  readonly jar = new CookieJar();
  readonly origin: string;

  constructor(stack: Stack) {
    this.origin = stack.controlPlane.url;
  }

  get cookie() {
    const [name, value] = [...this.jar.cookies].find(([name]) => name.includes('session')) ?? [
      'none',
      '',
    ];
    return { name, value };
  }

  get headers(): Record<string, string> {
    return { origin: this.origin, cookie: `${this.cookie.name}=${this.cookie.value}` };
  }

  request(method: string, path: string, body?: object, headers: Record<string, string> = {}) {
    const type = body && { 'content-type': 'application/json' };
    const init = {
      method,
      body: JSON.stringify(body),
      headers: { origin: this.origin, ...type, ...headers },
    };
    return readReply(this.jar.fetch(new URL(path, this.origin), init));
  }

  signIn(organisation: string, email: string, given = password, headers?: Record<string, string>) {
    return this.request(
      'POST',
      '/v1/sign-in/password',
      { organisation, email, password: given },
      headers,
    );
  }

  accept(link: { url: string }, fields: object = {}) {
    return this.request('POST', '/v1/sign-in/link/accept', {
      token: tokenOf(link),
      password,
      ...fields,
    });
  }

  /** The address of whoever is signed in. */
  async email(): Promise<string | undefined> {
    return (await this.request('GET', '/v1/session')).body.user?.email;
  }

  async user(project = 'main'): Promise<TestUser> {
    return new TestUser(
      succeeded(await this.request('POST', '/v1/session/runtime-token', { project })),
    );
  }
}

export const tokenOf = ({ url }: { url: string }) => new URL(url).hash.slice('#link='.length);

/** A GraphQL literal. `scopes` holds enum values, which have no quotes. */
function literal(value: unknown, key?: string): string {
  if (Array.isArray(value))
    return `[${value.map((item) => (key === 'scopes' && scopes.has(item) ? item : literal(item)))}]`;
  if (typeof value !== 'object' || value === null || value instanceof Date)
    return JSON.stringify(value);
  return `{${Object.entries(value).map(([name, item]) => `${name}: ${literal(item, name)}`)}}`;
}
const scopes = new Set(['admin', 'tokens', 'scim', 'chat', 'invoke', 'mcp']);

interface MutationOptions {
  select?: string;
  /** Someone other than the organisation's admin. */
  as?: Record<string, string>;
}

/** Runs a mutation. `error` is its first user error, or the fault that stopped it. */
export async function attempt(
  project: TestProject,
  name: string,
  args: object = {},
  { select = '', as }: MutationOptions = {},
) {
  const list = literal(args).slice(1, -1);
  const query = `mutation { ${name}${list && `(${list})`} { errors { code message } ${select} } }`;
  const { body } = await project.request('POST', '/graphql', { query }, as);
  const [fault] = body.errors ?? [];
  if (fault) return { error: { code: fault.extensions.code, message: fault.message } };
  if (!body.data) throw new Error(`${query} failed: ${JSON.stringify(body)}`);
  return { ...body.data[name], error: body.data[name].errors[0] };
}

/** Runs a mutation that must succeed. */
export async function mutate(...call: Parameters<typeof attempt>) {
  const payload = await attempt(...call);
  if (payload.error) throw new Error(`${call[1]} failed: ${payload.error.message}`);
  return payload;
}

export const withLink = { select: 'person { id } link { url expiresAt }' };
export const withToken = { select: 'secret token { id scopes project owner expiresAt }' };

/** Invites a member, who accepts. */
export async function join(project: TestProject, email: string, input: object = {}) {
  const { person, link } = await mutate(project, 'invitePerson', { email, input }, withLink);
  const browser = new Browser(project.stack);
  succeeded(await browser.accept(link));
  return { id: person.id as string, browser };
}

export async function personOf(project: TestProject, email: string) {
  const { people } = await project.graphql(
    `query ($email: String) { people(search: $email) { nodes {
      id email name status orgAdmin aiAccess adminOf groups assignedGroups providerGroups attributes signInMethod signInDueAt
    } } }`,
    { email },
  );
  return people.nodes[0];
}

export const trackerFile = ({ url }: TestTracker, auth = 'oauth') =>
  `type: connector\ndriver: mcp\nurl: ${url}\nauth: ${auth}`;

/** Connects a member to the connector `tracker`, and gives the refresh token that it issued. */
export async function connectTracker(
  tracker: TestTracker,
  member: { cookie: { name: string; value: string }; user(): Promise<TestUser> },
) {
  const login = (url: string) => tracker.consent(url, 'ada@example.com');
  await connect(await member.user(), 'tracker', login, { cookie: member.cookie });
  return tracker.issued.at(-1)!.refreshToken;
}

/** Runs an operator's command with `--json`, and throws what a failed one printed. */
export async function operator(stack: Stack, ...args: string[]) {
  const { code, stdout, stderr } = await runGangway([...args, '--json'], { env: stack.env });
  if (code !== 0) throw new Error(stderr);
  return JSON.parse(stdout);
}
