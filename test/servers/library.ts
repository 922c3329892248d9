import { toNodeHandler } from '@modelcontextprotocol/node';
import {
  createMcpHandler,
  inputRequired,
  ProtocolError,
  ResourceNotFoundError,
  Server,
} from '@modelcontextprotocol/server';
import type { Intercept } from './mcp-server.ts';
import type { Script } from './model.ts';

export interface Shelves {
  /** The contents of each resource, by its URI. */
  resources?: Record<string, object>;
  templates?: string[];
  /** The content of each prompt's one message. With `asks`, it is first given a form's answer. */
  prompts?: Record<string, { asks?: string; content(given): object }>;
  completions?: string[];
  pageSize?: number;
}

function shelfServer(shelves: Shelves): Server {
  const { resources = {}, templates = [], prompts = {}, pageSize = Infinity } = shelves;
  const capabilities = { resources: { subscribe: true }, prompts: {}, completions: {} };
  const server = new Server({ name: 'library', version: '1' }, { capabilities });
  server.setRequestHandler('resources/list', ({ params }) => {
    const all = Object.keys(resources).map((uri) => ({ uri, name: uri }));
    const start = Number(params?.cursor ?? 0);
    const end = start + pageSize;
    return { resources: all.slice(start, end), ...(end < all.length && { nextCursor: `${end}` }) };
  });
  server.setRequestHandler('resources/templates/list', () => ({
    resourceTemplates: templates.map((uriTemplate) => ({ uriTemplate, name: uriTemplate })),
  }));
  server.setRequestHandler('resources/read', ({ params: { uri } }) => {
    if (!resources[uri]) throw new ResourceNotFoundError(uri);
    return { contents: [{ uri, mimeType: 'text/plain', ...resources[uri] }] };
  });
  server.setRequestHandler('prompts/list', () => ({
    prompts: Object.keys(prompts).map((name) => ({ name, description: `The ${name} prompt.` })),
  }));
  server.setRequestHandler('prompts/get', ({ params }, { mcpReq }) => {
    if (!prompts[params.name]) throw new ProtocolError(-32602, 'No such prompt.');
    const { asks, content } = prompts[params.name];
    const answer = asks && mcpReq.inputResponses?.[asks];
    if (asks && !answer) {
      const requestedSchema = { type: 'object', properties: { context: { type: 'string' } } };
      const question = inputRequired.elicit({ message: 'Which context?', requestedSchema });
      return inputRequired({ inputRequests: { [asks]: question } });
    }
    return { messages: [{ role: 'user', content: content(answer ?? params.arguments) }] };
  });
  server.setRequestHandler('completion/complete', () => ({
    completion: { values: shelves.completions ?? [] },
  }));
  return server;
}

/** Gives a test server resources and prompts, which the official SDK serves. They may be per user. */
export function library(shelves: Shelves | ((headers: Headers) => Shelves)) {
  const handler = createMcpHandler(({ requestInfo }) =>
    shelfServer(typeof shelves === 'function' ? shelves(requestInfo!.headers) : shelves),
  );
  const handle = toNodeHandler(handler);
  /** The URIs of the streams that are open. */
  const watched: string[] = [];
  const intercept: Intercept = (request, response, message) => {
    const [uri] = message?.params?.notifications?.resourceSubscriptions ?? [];
    if (!uri && !/^(resources|prompts|completion)\//.test(message?.method ?? '')) return false;
    if (uri) response.once('close', () => watched.splice(watched.indexOf(uri), 1));
    void handle(request, response, message);
    if (uri) watched.push(uri);
    return true;
  };
  return Object.assign(intercept, { watched, changed: handler.notify.resourceUpdated });
}

/** A model that calls a tool, reads the link in its result as the note there says, and repeats that. */
export function followingLink(name: string, wanted?: string): Script {
  return ({ step, tool, results, notes }) => {
    if (step === 0) return { calls: [{ name: tool(name) }] };
    if (step > 1) return results.at(-1)!;
    const id = /read_result with the id "(.+?)"/.exec(notes.join())![1];
    const uri = wanted ?? /\w+:\/\/[^\s,\]]+/.exec(results[0]!)![0];
    return { calls: [{ name: 'read_result', arguments: { id, uri } }] };
  };
}
