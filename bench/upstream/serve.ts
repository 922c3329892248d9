/** The model and the MCP server that every contender talks to. Its CPU time is not counted. */
import { json } from 'node:stream/consumers';
import { listen } from '../../examples/loopback.ts';
import { type RpcMessage, serveMcp } from './mcp.ts';
import { type ModelBody, serveModel } from './model.ts';

const { origin } = await listen(async (request, response) => {
  if (request.method !== 'POST') return response.writeHead(405).end();
  const path = request.url!;
  const body = await json(request);
  return path.startsWith('/mcp/')
    ? serveMcp(path, body as RpcMessage, response)
    : serveModel(path, body as ModelBody, response);
});
console.log(JSON.stringify({ url: origin }));
