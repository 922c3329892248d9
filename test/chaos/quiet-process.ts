import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { startNameServer } from '../servers/name-server.ts';
import { startNoisyServer } from './noisy-server.ts';
import type { Sample, Sampling } from './quiet.ts';
import { invokeBody, jsonSender } from './sender.ts';

let slowNames = false;
const names = await startNameServer((name) => slowNames && name.startsWith('slow') && sleep(3000));
const server = await startNoisyServer();
const { post } = jsonSender();

function actsOf({ tokensUrl, serviceToken, runtimeUrl, token }: Sampling['tenant']) {
  const invoke = (as: string, path: string) =>
    post(`${runtimeUrl}/v1/invoke`, as, invokeBody(path));
  return {
    'a call': () => invoke(token, '/mcp/shop/quick'),
    'a function': () => invoke(token, '/lib/app/one'),
    "a new user's token and first call": async () => {
      const user = { external_user_id: randomUUID(), scopes: ['chat', 'invoke', 'mcp'] };
      const reply = await post(tokensUrl, serviceToken, JSON.stringify(user));
      if (reply.status >= 300) return reply;
      return invoke(JSON.parse(String(reply.body)).access_token, '/mcp/shop/quick');
    },
  };
}

async function timed(act: string, send: () => ReturnType<typeof post>): Promise<Sample> {
  const [sentAt, startedAt] = [Date.now(), performance.now()];
  const { status, body } = await send().catch((error) => ({ status: 0, body: error }));
  const failure = status === 200 ? undefined : String(body);
  return { act, sentAt, ms: performance.now() - startedAt, status, failure };
}

/** Requests leave on a schedule, so that a stall delays as many as it would in life. */
async function sample({ tenant, forMs, pauseMs }: Sampling): Promise<Sample[]> {
  const acts = Object.entries(actsOf(tenant));
  const sent: Promise<Sample>[] = [];
  for (const end = Date.now() + forMs; Date.now() < end; await sleep(pauseMs))
    sent.push(...acts.map(([act, send]) => timed(act, send)));
  return Promise.all(sent);
}

process.on('message', async (message: Sampling | 'slow names') => {
  if (message === 'slow names') slowNames = true;
  else process.send!(await sample(message));
});
process.on('disconnect', () => process.exit());
process.send!({ nameServer: names.address, serverPort: server.port });
