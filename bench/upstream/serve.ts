/**
 * The model, MCP server and REST API that every contender talks to. Its CPU time is not counted.
 * Given a file with a key and a certificate, it speaks TLS.
 */
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import http, { type RequestListener } from 'node:http';
import https from 'node:https';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { sendJson } from '../../examples/loopback.ts';
import { type RpcMessage, serveMcp } from './mcp.ts';
import { type ModelBody, serveModel, summaries } from './model.ts';
import { record } from './workload.ts';

const handler: RequestListener = async (request, response) => {
  const path = request.url!;
  const [, key] = path.split('/records/');
  if (key) return sendJson(response, 200, { text: record(decodeURIComponent(key)) });
  if (path === '/summaries') return sendJson(response, 200, { summaries });
  if (request.method !== 'POST') return response.writeHead(405).end();
  const body = await json(request).catch(() => undefined);
  if (!body) return response.destroy();
  return path.startsWith('/mcp/')
    ? serveMcp(path, body as RpcMessage, response)
    : serveModel(path, body as ModelBody, response);
};

const pem = process.argv[2] && readFileSync(process.argv[2]);
const server = pem
  ? https.createServer({ key: pem, cert: pem }, handler)
  : http.createServer(handler);
server.keepAliveTimeout = 120_000;
await once(server.listen(0, '127.0.0.1'), 'listening');
const { port } = server.address() as AddressInfo;
console.log(JSON.stringify({ url: `${pem ? 'https' : 'http'}://127.0.0.1:${port}` }));
