import { setTimeout as sleep } from 'node:timers/promises';
import type { TestProject } from '../harness/index.ts';
import type { Person } from './tenants.ts';
import type { Period, Upstreams } from './upstreams.ts';

const paths = {
  record: '/mcp/ledger/record',
  guarded: '/mcp/ledger/guarded',
  whoami: '/mcp/tracker/whoami',
};
type ToolName = keyof typeof paths;

/** Unanswered actions of one worker. Without a bound, a slow machine would be buried. */
const maxOpen = 4;
const maxActions = 20_000;
/** Longer than any fault, so that a frozen node's late answer still counts. */
const patienceMs = 25_000;

export interface Action {
  nonce: string;
  person: Person;
  tool: ToolName;
  startedAt: number;
  /** For a message: whether any runtime answered it with a stream. */
  acknowledged?: boolean;
  /** For a message: its first reply that failed. */
  failure?: { at: number; said: string };
  /** For a flow whose start was answered. */
  runId?: string;
  /** For a call that was answered with a result. */
  answer?: { requestId: string; at: number };
}

/** A small seeded generator (Park and Miller), so that a run's choices can be repeated. */
export function seeded(seed: number): (below: number) => number {
  let state = (seed % 2147483646) + 1;
  return (below) => (state = (state * 48271) % 2147483647) % below;
}

/** Posts a message, and gives the stream's text, or nothing if it was refused. */
export async function postMessage(
  { user }: Person,
  id: string,
  text: string,
  onAccepted = () => {},
) {
  const messages = [{ id, role: 'user', parts: [{ type: 'text', text }] }];
  const reply = await user.fetch(
    'POST',
    '/v1/chat',
    { id: 'chaos', messages },
    { signal: AbortSignal.timeout(patienceMs) },
  );
  if (reply.ok) onAccepted();
  const stream = await reply.text();
  return reply.ok ? stream : '';
}

/** Users who chat and call, and admins who change policy. All retry as careful clients would. */
export class Load {
  readonly actions: Action[] = [];
  /** From the answer to a withdrawal of `guarded` until the request that gave it back was sent. */
  readonly withdrawals: (Period & { project: TestProject })[] = [];
  readonly changes: { project: TestProject; version: number; mark: string }[] = [];
  private running = true;
  private readonly tasks: Promise<void>[] = [];

  constructor(
    seed: number,
    workers: number,
    people: Person[],
    projects: TestProject[],
    upstreams: Upstreams,
  ) {
    this.tasks.push(
      ...Array.from({ length: workers }, (_, worker) => this.work(seeded(seed + worker), people)),
      this.startFlows(seeded(seed + 2000), people),
      // Some withdrawals are short and some outlast a freeze, so that both bounds are tried.
      ...projects.map((project, index) =>
        this.administer(project, seeded(seed - index + 1000), index % 2 ? 30_000 : 4000),
      ),
      this.repeat(3000, async () => upstreams.ledger.notify()),
    );
  }

  async stop(): Promise<void> {
    this.running = false;
    while (this.tasks.length) await this.tasks.shift();
  }

  private async rest(ms: number): Promise<void> {
    for (const end = Date.now() + ms; this.running && Date.now() < end;)
      await sleep(Math.min(ms, 200));
  }

  private async repeat(pauseMs: number, step: () => Promise<unknown>): Promise<void> {
    while (this.running && this.actions.length < maxActions) {
      await step();
      await this.rest(pauseMs);
    }
  }

  private work(pick: (below: number) => number, people: Person[]): Promise<void> {
    let open = 0;
    return this.repeat(600, async () => {
      if (open === maxOpen) return;
      open++;
      const tool = (['record', 'guarded', 'guarded', 'whoami'] as const)[pick(4)];
      const action = {
        nonce: `n${this.actions.length}`,
        person: people[pick(people.length)],
        tool,
        startedAt: Date.now(),
      };
      this.actions.push(action);
      const kind = pick(3);
      // A plain call is never retried. A message and a call with a key are, until they are answered.
      const attempt = () => (kind === 0 ? this.chat(action) : this.invoke(action, kind === 1));
      const doing = (async () => {
        for (let tries = kind === 2 ? 1 : 8; tries > 0 && this.running; tries--) {
          if (await attempt().catch(() => false)) return;
          await this.rest(2000);
        }
      })().finally(() => open--);
      // A user who waits on a frozen node does not stop the others from coming.
      this.tasks.push(doing);
      await Promise.race([doing, sleep(1500)]);
    });
  }

  private startFlows(pick: (below: number) => number, people: Person[]): Promise<void> {
    return this.repeat(1500, async () => {
      const person = people[pick(people.length)];
      const nonce = `n${this.actions.length}`;
      const action: Action = { nonce, person, tool: 'record', startedAt: Date.now() };
      this.actions.push(action);
      const options = {
        headers: { 'idempotency-key': nonce },
        signal: AbortSignal.timeout(patienceMs),
      };
      const started = person.user.request(
        'POST',
        '/v1/flows/long/runs',
        { input: { nonce } },
        options,
      );
      this.tasks.push(
        started.then(
          ({ body }) => void (action.runId = body.id),
          () => undefined,
        ),
      );
    });
  }

  private async chat(action: Action): Promise<boolean> {
    const { person, nonce, tool } = action;
    const stream = await postMessage(
      person,
      nonce,
      `${tool} ${nonce}`,
      () => (action.acknowledged = true),
    );
    if (stream.includes('"status":"failed"'))
      action.failure ??= { at: Date.now(), said: /"error":\{[^}]*/.exec(stream)?.[0] ?? '' };
    return stream.includes('"status":"done"');
  }

  private async invoke(action: Action, withKey: boolean): Promise<boolean> {
    const { person, nonce, tool } = action;
    const { status, headers } = await person.user.invoke(
      paths[tool],
      { nonce },
      {
        headers: withKey ? { 'idempotency-key': nonce } : {},
        signal: AbortSignal.timeout(patienceMs),
      },
    );
    if (status === 200 && !withKey)
      action.answer = { requestId: headers.get('x-request-id')!, at: Date.now() };
    return status === 200 || status === 404;
  }

  private administer(
    project: TestProject,
    pick: (below: number) => number,
    withdrawnMs: number,
  ): Promise<void> {
    return this.repeat(2000, async () => {
      await this.rest(pick(3000));
      if (!(await this.setPolicy(project, ['guarded']))) return;
      const withdrawal = { project, from: Date.now(), to: Infinity };
      this.withdrawals.push(withdrawal);
      await this.rest(withdrawnMs);
      withdrawal.to = Date.now();
      await this.setPolicy(project, []);
    });
  }

  /** Reads the version first, so that an earlier request that was held up cannot land on top. */
  private async setPolicy(project: TestProject, names: string[]): Promise<boolean> {
    while (this.running) {
      try {
        const mark = `mark_${this.changes.length}_${Date.now()}`;
        const { connector } = await project.graphql(
          'query ($project: String!) { connector(project: $project, slug: "ledger") { version } }',
        );
        const { setSecurity } = await project.graphql(
          `mutation ($project: String!, $version: Int!, $names: [String!]!) {
            setSecurity(project: $project, name: "ledger", version: $version, security: { access: "true", exclude: [{ names: $names }] }) {
              resource { version }
            }
          }`,
          { version: connector.version, names: [...names, mark] },
        );
        if (!setSecurity.resource) continue;
        this.changes.push({ project, mark, version: connector.version + 1 });
        return true;
      } catch {
        await this.rest(500);
      }
    }
    return false;
  }
}
