import { setTimeout as sleep } from 'node:timers/promises';
import { startMcpServer } from '../servers/mcp-server.ts';
import { startModel } from '../servers/model.ts';
import { startTracker } from '../servers/tracker.ts';
import { startReceiver } from '../webhooks/receiver.ts';

export interface Period {
  from: number;
  to: number;
}

/** A listener's stream or a listing, by the credential of the connector that it is for. */
export interface Presence extends Period {
  connector: string;
}

export type Mood = 'well' | 'hangs' | 'fails' | 'resets';

/** The servers that Gangway talks to, and their own records of what it did. */
export async function startUpstreams() {
  const streams: Presence[] = [];
  const listings: Presence[] = [];
  /** Each call that the ledger received, including those that it then failed to answer. */
  const ledgerCalls: { name: string; nonce: string; credential: string; at: number }[] = [];
  /** When each account's refresh token was last spent. */
  const refreshes: { account: string; at: number }[] = [];
  /** When the model asked for each call, which no decision about that call can precede. */
  const askedAt = new Map<string, number>();
  const state = { mood: 'well' as Mood };

  const ledger = await startMcpServer({
    tools: [
      { name: 'record' },
      { name: 'guarded' },
      { name: 'slow', handler: () => sleep(700, 'done') },
    ],
    intercept: async ({ headers }, response, message) => {
      const credential = String(headers.authorization).replace('Bearer ', '');
      const presences = { 'subscriptions/listen': streams, 'tools/list': listings }[
        message?.method
      ];
      if (presences) {
        const presence = { connector: credential, from: Date.now(), to: Infinity };
        presences.push(presence);
        response.on('close', () => (presence.to = Date.now()));
        // A slow listing makes an overlap of two visible.
        if (presences === listings) await sleep(300);
      }
      if (message?.method !== 'tools/call') return false;
      const { name, arguments: input } = message.params;
      ledgerCalls.push({ name, nonce: input.nonce, credential, at: Date.now() });
      if (state.mood === 'fails') response.writeHead(502).end();
      if (state.mood === 'resets') response.destroy();
      return state.mood !== 'well';
    },
  });

  const tracker = await startTracker({ accessTokenSeconds: 20 });
  tracker.issued.push = function (...issued) {
    refreshes.push(...issued.map(({ account }) => ({ account, at: Date.now() })));
    return Array.prototype.push.apply(this, issued);
  };

  /** A message is a tool's name and a nonce. The model calls that tool if it is offered. */
  const model = await startModel(({ prompt, step, tools }) => {
    const [tool, nonce] = prompt.split(' ');
    const name = tools.find((offered) => offered.endsWith(`__${tool}`));
    if (step > 0 || !name) return { text: slowly(['All ', 'done.']) };
    if (!askedAt.has(nonce)) askedAt.set(nonce, Date.now());
    return { calls: [{ name, arguments: { nonce } }] };
  });

  // One delivery in five is refused, so that retries too meet the faults.
  const receiver = await startReceiver();
  receiver.state.answer = () => (receiver.requests.length % 5 === 0 ? 503 : 204);

  const close = () =>
    Promise.all([receiver.close(), ledger.close(), tracker.close(), model.close()]);
  return {
    ledger,
    tracker,
    model,
    receiver,
    state,
    streams,
    listings,
    ledgerCalls,
    refreshes,
    askedAt,
    close,
  };
}

async function* slowly(words: string[]) {
  for (const word of words) yield await sleep(100, word);
}

export type Upstreams = Awaited<ReturnType<typeof startUpstreams>>;
