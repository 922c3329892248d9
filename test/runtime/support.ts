import { type IncomingMessage, request as httpRequest, type ServerResponse } from 'node:http';
import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { Client as LegacyClient } from '@modelcontextprotocol/sdk/client/index.js';
import { StreamableHTTPClientTransport as LegacyTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import {
  bearer,
  eventually,
  type Files,
  type TestProject,
  type TestUser,
} from '../harness/index.ts';

/** JSON is YAML, so resources are written as objects. */
export function connector(slug: string, url: string, keys: object = {}): Files {
  const source = JSON.stringify({ type: 'connector', driver: 'mcp', url, ...keys });
  return { [`connectors/${slug}.yaml`]: source };
}

export function fn(name: string, code: string, keys: object = {}): Files {
  return {
    [`functions/${name}.yaml`]: JSON.stringify({ type: 'function', description: name, ...keys }),
    [`functions/${name}.js`]: code,
  };
}

export function flow(name: string, steps: object[], keys: object = {}): Files {
  return { [`flows/${name}.yaml`]: JSON.stringify({ type: 'flow', steps, ...keys }) };
}

export function mcpServer(name: string, tools: string[], keys: object = {}): Files {
  return { [`mcp_servers/${name}.yaml`]: JSON.stringify({ type: 'mcp_server', tools, ...keys }) };
}

export function model(url: string): Files {
  const keys = { type: 'model', provider: 'openai_compatible', model: 'test', base_url: url };
  return { 'models/default.yaml': JSON.stringify(keys) };
}

/** Everyone may use the resource, and these tools wait for approval. */
export function asking(...names: string[]) {
  return { security: { access: true, ask: [{ if: true, names }] } };
}

export async function toolPaths(user: TestUser, agent = 'api'): Promise<string[]> {
  return (await user.tools(agent)).tools.map((tool) => tool.path);
}

/** Waits until the runtime offers a tool, which a deploy or a discovery is about to bring. */
export function offered(user: TestUser, path: string, agent?: string) {
  return eventually(async () => expect(await toolPaths(user, agent)).toContain(path));
}

export function answerCard(user: TestUser, id: string, action = 'accept', content?: object) {
  return user.request('POST', `/v1/cards/${id}`, { action, content });
}

export async function runFlow(user: TestUser, name: string, input: object = {}) {
  return (await user.request('POST', `/v1/flows/${name}/runs?wait=30`, { input })).body;
}

export function flowReaches(
  user: TestUser,
  run: { flow: string; id: string },
  status: string,
  options = {},
) {
  return eventually(async () => {
    const path = `/v1/flows/${run.flow}/runs/${run.id}`;
    const { body } = await user.request('GET', path, undefined, options);
    expect(body).toMatchObject({ status });
    return body;
  });
}

/** One user's records of calls, oldest first, once there are this many. */
export function auditedCalls(project: TestProject, user: TestUser, count: number, target?: string) {
  return eventually(async () => {
    const { auditRecords } = await project.graphql(
      `query ($project: String!, $filter: AuditFilter) {
        auditRecords(project: $project, filter: $filter, first: 200) {
          nodes { agent door connector target decision rule outcome }
        }
      }`,
      { filter: { userId: user.id, type: 'call', target } },
    );
    expect(auditRecords.nodes).toHaveLength(count);
    return auditRecords.nodes.reverse();
  });
}

/** The official 2.x client, speaking 2026-07-28. */
export async function modernClient(url: string, token: string, options: object = {}) {
  const client = new Client(
    { name: 'test', version: '1' },
    { versionNegotiation: { mode: 'auto' }, ...options },
  );
  const requestInit = { headers: bearer(token) };
  await client.connect(new StreamableHTTPClientTransport(new URL(url), { requestInit }));
  return client;
}

export async function legacyClient(url: string, token: string, options: object = {}) {
  const client = new LegacyClient({ name: 'test', version: '1' }, options);
  const requestInit = { headers: bearer(token) };
  await client.connect(new LegacyTransport(new URL(url), { requestInit }));
  return client;
}

/** A member with a personal token for the project. */
export async function withPersonalToken(
  project: TestProject,
  scope: string,
  { orgAdmin = false } = {},
) {
  const { headers } = await project.member(`${scope}@example.com`, { orgAdmin });
  const { createPersonalToken: made } = await project.graphql(
    `mutation ($project: String!, $input: TokenInput!) {
      createPersonalToken(project: $project, input: $input) { secret token { id } }
    }`,
    { input: { name: 'test', scopes: [scope] } },
    headers,
  );
  const revoke = () =>
    project.graphql(
      'mutation ($id: ID!) { revokeToken(id: $id) { errors { message } } }',
      made.token,
      headers,
    );
  return { secret: made.secret as string, revoke };
}

/** Passes a request on to another loopback server. */
export function forward(
  request: IncomingMessage,
  response: ServerResponse,
  origin: string,
  headers: object = {},
): void {
  const options = { method: request.method, headers: { ...request.headers, ...headers } };
  const onward = httpRequest(origin + request.url, options, (reply) => {
    response.writeHead(reply.statusCode!, reply.headers).flushHeaders();
    reply.on('error', () => response.destroy()).pipe(response);
  });
  request.pipe(onward.on('error', () => response.destroy()));
  response.on('close', () => response.writableEnded || onward.destroy());
}

/** A promise that a test settles, to hold a tool's handler. */
export function latch() {
  const { promise, resolve } = Promise.withResolvers<void>();
  return { opened: promise, open: resolve };
}
