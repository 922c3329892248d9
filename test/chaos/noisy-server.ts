import { buffer } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { listen } from '../../examples/loopback.ts';

/** JSON text of so many items, joined by commas. */
export const items = (length: number, item: (n: number) => string) =>
  Array.from({ length }, (_, n) => item(n)).join();

export const textResult = (text: string) => JSON.stringify({ content: [{ type: 'text', text }] });

export function listing(names: string[], inputSchema = '{"type":"object"}'): string {
  const tool = (name: string) =>
    `{"name":"${name}","annotations":{"readOnlyHint":true},"inputSchema":${inputSchema}}`;
  return `{"tools":[${names.map(tool).join()}]}`;
}

/**
 * An MCP server that answers with ready JSON text and parses nothing large, so that the noise costs
 * Gangway more than it costs its maker. `listings` are by path, and `results` by tool.
 */
export async function startNoisyServer() {
  const listings: Record<string, string> = {};
  const results: Record<string, string> = {};
  const server = await listen(async (request, response) => {
    const body = await buffer(request).catch(() => Buffer.alloc(0));
    const ends = `${body.subarray(0, 300)} ${body.subarray(-600)}`;
    const field = (name: string) => new RegExp(`"${name}":("[^"]*"|\\d+)`).exec(ends)?.[1];
    const [id, method, name] = [field('id'), field('method'), field('name')?.slice(1, -1) ?? ''];
    if (request.method !== 'POST') return void response.writeHead(405).end();
    if (!id) return void response.writeHead(202).end();
    if (name === 'slow') await sleep(2000);
    const result = {
      '"initialize"': `{"protocolVersion":"2025-06-18","capabilities":{"tools":{}},"serverInfo":{"name":"noisy","version":"1"}}`,
      '"tools/list"': listings[request.url!] ?? listing(['slow', 'quick', ...Object.keys(results)]),
      '"tools/call"': results[name] ?? textResult('ok'),
    }[method!];
    const outcome = result
      ? `"result":${result}`
      : '"error":{"code":-32601,"message":"No such method"}';
    // A name is resolved for each new connection.
    const connection = request.headers.host?.includes('.test') ? 'close' : 'keep-alive';
    response.writeHead(200, { 'content-type': 'application/json', connection });
    response.end(`{"jsonrpc":"2.0","id":${id},${outcome}}`);
  });
  return { ...server, listings, results };
}

export type NoisyServer = Awaited<ReturnType<typeof startNoisyServer>>;
