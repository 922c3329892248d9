import { json } from 'node:stream/consumers';
import { fetch as undiciFetch } from 'undici';
import { listen } from '../../examples/loopback.ts';
import { serverPath, type WireFormat } from '../upstream/workload.ts';

/** A peer is started as `node PEER.ts WIRE_FORMAT UPSTREAM_ORIGIN`. */
export const [format, upstream] = process.argv.slice(2) as [WireFormat, string];

export const mcpUrl = upstream + serverPath();

export const system = 'You are a helpful assistant.';

/** Node's own fetch is an older and slower undici. */
export const fetch = undiciFetch as unknown as typeof globalThis.fetch;

/**
 * Serves `POST /v1/chat` with no token check, policy or storage. Deltas are gathered for 32 ms, as
 * Gangway gathers them, so that no peer pays for more writes than Gangway does.
 */
export async function serveChat(
  chat: (prompt: string, onText: (text: string) => void) => Promise<void>,
): Promise<void> {
  const { origin } = await listen(async (request, response) => {
    const { messages } = (await json(request)) as { messages: { parts: { text: string }[] }[] };
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    let delta = '';
    let timer: NodeJS.Timeout | undefined;
    const flush = (): void => {
      response.write(`data: ${JSON.stringify({ type: 'text-delta', id: '0', delta })}\n\n`);
      delta = '';
    };
    await chat(messages[0]!.parts[0]!.text, (text) => {
      const waiting = delta !== '';
      delta += text;
      if (!waiting) timer = setTimeout(flush, timer ? 32 : 0);
    });
    clearTimeout(timer);
    flush();
    response.end();
  });
  console.log(JSON.stringify({ url: origin }));
}
