import { connect, embedding } from '../../test/credentials/connect.ts';
import { startMockProvider } from '../../test/credentials/mock-provider.ts';
import { bearer, succeeded } from '../../test/harness/http.ts';
import type { TestUser } from '../../test/harness/index.ts';
import { connector, flow, fn } from '../../test/runtime/support.ts';
import { createTenant, type Gangway, newUser, startGangway } from '../gangway.ts';
import { bytesOf } from '../storage.ts';
import { mcpClient } from '../mcp-client.ts';
import { type Benchmark, printFigure } from '../report.ts';
import { call, chatBriefly, invoker, post } from '../requests.ts';
import { printCostHeading, Timer } from '../timing.ts';
import { calledPath, modernRevision } from '../upstream/workload.ts';

const grants = 200;

const steps = (length: number): object[] =>
  Array.from({ length }, (_, n) => ({
    id: `step${n}`,
    tool: calledPath,
    arguments: { key: '{{ .input.key }}' },
  }));

async function timeDoors(gangway: Gangway, timer: Timer): Promise<void> {
  const { project, users } = await createTenant(
    gangway,
    1,
    {},
    {
      ...fn('app/double', 'export default ({ n }) => ({ n: n * 2 })'),
      ...fn(
        'app/look-up',
        `export default async (input) => (await gangway.functions.execute('${calledPath}', input)).content[0].text`,
      ),
      ...flow('one', steps(1)),
      ...flow('twenty', steps(20)),
    },
  );
  const user = users[0]!;
  const { runtimeUrl, token } = user;
  const exported = await mcpClient(`${runtimeUrl}/mcp/records`, modernRevision, bearer(token));
  const runFlow = (name: string) => () =>
    call((input) => post(`${runtimeUrl}/v1/flows/${name}/runs?wait=10`, { input }, bearer(token)));
  printCostHeading('One at a time');
  await timer.warm('message', () => chatBriefly(user));
  await timer.warm('invoke', () => call(invoker(user)));
  await timer.warm('invoke with an idempotency key', () =>
    call((input) =>
      post(
        `${runtimeUrl}/v1/invoke`,
        { path: calledPath, arguments: input },
        { ...bearer(token), 'idempotency-key': input.key.replace(' ', '-') },
      ),
    ),
  );
  await timer.warm('re-export', () => call(exported));
  await timer.warm('function', async () => {
    const { structuredContent } = succeeded(await user.invoke('/lib/app/double', { n: 21 }));
    if (structuredContent.n !== 42) throw new Error('The function gave a wrong result.');
  });
  await timer.warm('function that makes a call', () => call(invoker(user, '/lib/app/look-up')));
  await timer.warm('flow of 1 step', runFlow('one'));
  await timer.warm('flow of 20 steps', runFlow('twenty'));
  await timer.warm('list of conversations', async () =>
    succeeded(await user.request('GET', '/v1/conversations')),
  );
  await timer.warm('token for a new user', () => newUser(project));
  await timer.warm('token for a known user', () => project.user('known'));
  await gangway.stack.runtime.kill();
  await gangway.stack.runtime.start();
  await timer.counted('first message on a runtime that has just started', 1, () =>
    chatBriefly(user),
  );
}

async function timeGrants(
  gangway: Gangway,
  timer: Timer,
  cleanup: AsyncDisposableStack,
): Promise<void> {
  const provider = await startMockProvider();
  cleanup.defer(async () => void (await provider.close()));
  const files = { ...embedding, ...connector('tracker', provider.url, { auth: 'oauth' }) };
  const { users } = await createTenant(gangway, grants, {}, files);
  const whoami = async (user: TestUser): Promise<void> => {
    const { content } = succeeded(await user.invoke('/mcp/tracker/whoami'));
    if (content[0].text !== user.id) throw new Error('A call ran as somebody else.');
  };
  printCostHeading('Per-user OAuth');
  await timer.counted('consent, listing and first call', grants, async (n) => {
    await connect(users[n]!, 'tracker', (url) => provider.consent(url, users[n]!.id));
    await whoami(users[n]!);
  });
  await timer.counted('call', grants, (n) => whoami(users[n]!));
  const bytes = await bytesOf(gangway, ['grants', 'listings']);
  printFigure('stored per grant, with its listing', [(bytes[0]! + bytes[1]!) / grants], ' B');
  provider.accessTokens.clear();
  await timer.counted('call that is refused, refreshed and sent again', grants, (n) =>
    whoami(users[n]!),
  );
  if (provider.refreshes().length !== grants) throw new Error('Not each grant was refreshed once.');
}

/** Each feature through the interface that its users call. These have figures, and no targets. */
export const featuresBenchmark: Benchmark = async (pace, cleanup) => {
  const gangway = await startGangway(cleanup);
  const timer = new Timer(gangway, pace);
  await timeDoors(gangway, timer);
  await timeGrants(gangway, timer, cleanup);
  return [];
};
