import { text } from 'node:stream/consumers';
import { listen, sendJson } from '../../examples/loopback.ts';
import { startMockProvider } from '../credentials/mock-provider.ts';
import { startMcpServer } from '../servers/mcp-server.ts';
import { calls, startModel } from '../servers/model.ts';
import { startReceiver } from '../webhooks/receiver.ts';

/** It seals the fixtures, and nothing else. */
export const masterKey = Buffer.alloc(32, 'fixture').toString('base64');
export const account = 'ann@example.com';
const refreshToken = 'the-refresh-token-in-every-fixture';

/** The servers that a fixture names. A grant is bound to its URLs, so their ports are fixed. */
export async function startWorld() {
  const provider = await startMockProvider({ port: 17490 });
  const tokens = await listen(async (request, response) => {
    const params = new URLSearchParams(await text(request));
    if (!params.has('code') && params.get('refresh_token') !== refreshToken) {
      return sendJson(response, 400, { error: 'invalid_grant' });
    }
    const accessToken = crypto.randomUUID();
    provider.accessTokens.set(accessToken, { account });
    sendJson(response, 200, {
      access_token: accessToken,
      refresh_token: refreshToken,
      token_type: 'Bearer',
      expires_in: 3600,
    });
  }, 17491);
  provider.metadata.token_endpoint = `${tokens.origin}/token`;
  const model = await startModel(calls('whoami', {}), 17492);
  const shop = await startMcpServer({ tools: [{ name: 'refund' }, { name: 'log' }], port: 17495 });
  // It makes the call that a message names, and then repeats the result.
  const clerk = await startModel(({ step, prompt, results, call }) => {
    const name = step === 0 && /refund|log/.exec(prompt)?.[0];
    return name ? { calls: [call(name, { order: 'ORD-7' })] } : `Told: ${results.at(-1)}`;
  }, 17496);
  const receiver = await startReceiver(17497);
  const rest = await listen(({ url }, response) => sendJson(response, 200, { url }), 17498);
  const servers = { provider, tokens, model, shop, clerk, receiver, rest };
  return { ...servers, close: () => Promise.all(Object.values(servers).map((one) => one.close())) };
}

export type World = Awaited<ReturnType<typeof startWorld>>;
