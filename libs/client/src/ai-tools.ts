import type { Tool } from 'ai';
import {
  type ContentBlock,
  doorAgents,
  GangwayError,
  isJsonObject,
  type JsonObject,
  type ListedTool,
  parseRemotePath,
  type ToolList,
  type ToolResult,
} from '#contracts';
import { replyJson } from './http.ts';
import type { RuntimeClient } from './runtime-client.ts';

export interface AiToolsOptions {
  /** Which of the user's tools the model gets. By default, all. */
  filter?(tool: ListedTool): boolean;
}

/** A tool of the AI SDK. It is described here, so that this package needs no copy of `ai`. */
export interface AiTool {
  description: string;
  inputSchema: {
    '~standard': { version: 1; vendor: string; validate(value: unknown): { value: unknown } };
  };
  strict: false;
  execute(input: unknown, options: { abortSignal?: AbortSignal }): Promise<string>;
}

type Run = (input: JsonObject, signal?: AbortSignal) => Promise<string>;

const listingPollMs = 250;
const listingTries = 40;

const callToolSchema = {
  type: 'object',
  properties: {
    name: { type: 'string' },
    arguments: { type: 'object', properties: {}, additionalProperties: true },
  },
  required: ['name'],
};

function aiTool(description: string, jsonSchema: JsonObject, run: Run): AiTool {
  const inputSchema = {
    // The mark of the SDK's `jsonSchema()`. Without it, the SDK would forbid unlisted properties.
    ...{ [Symbol.for('vercel.ai.schema')]: true, jsonSchema, validate: undefined },
    '~standard': {
      version: 1 as const,
      vendor: 'gangway',
      validate: (value: unknown) => ({ value }),
    },
  };
  return {
    description,
    inputSchema,
    strict: false,
    execute: async (input, { abortSignal }) => run(exactArguments(input), abortSignal),
  } satisfies Tool;
}

/** The SDK has read the model's JSON into doubles, so a long id may now be another's. */
function exactArguments(input: unknown): JsonObject {
  if (!isJsonObject(input))
    throw new GangwayError('invalid_request', 'The arguments must be an object.');
  JSON.stringify(input, (key, value: unknown) => {
    if (typeof value !== 'number' || Math.abs(value) <= Number.MAX_SAFE_INTEGER) return value;
    throw new GangwayError(
      'invalid_request',
      `The number in "${key}" is too long to arrive exactly, so the call was not sent. Give it as a string, if the tool takes one.`,
    );
  });
  return input;
}

function blockText(block: ContentBlock): string {
  const { text, uri } = isJsonObject(block.resource) ? block.resource : block;
  if (typeof text === 'string') return text;
  return `[${block.type}${typeof uri === 'string' ? ` ${uri}` : ''}, not shown]`;
}

function resultText({ content, structuredContent }: ToolResult): string {
  const texts = content.map(blockText);
  if (structuredContent !== undefined && !content.some(({ type }) => type === 'text'))
    texts.push(JSON.stringify(structuredContent));
  return texts.join('\n') || '[The tool returned nothing]';
}

/**
 * A server lists no tools until the user has connected it, and an agent's tools are fixed for its
 * run. So `connect_SLUG` gives the definitions as its result, and `call_tool` calls them.
 */
export async function aiToolsOf(
  client: RuntimeClient,
  connect: ((slug: string, signal?: AbortSignal) => Promise<void>) | undefined,
  { filter = () => true }: AiToolsOptions,
): Promise<Record<string, AiTool>> {
  async function list(): Promise<ToolList> {
    const reply = await client.request(`/v1/tools?agent=${doorAgents.invoke}&portable=true`);
    const { tools, servers } = await replyJson<ToolList>(reply);
    return { tools: tools.filter(filter), servers };
  }
  async function call(
    { path }: ListedTool,
    input: JsonObject,
    signal?: AbortSignal,
  ): Promise<string> {
    const result = await client.invoke(path, input, { signal });
    if (result.isError) throw new Error(resultText(result));
    return resultText(result);
  }
  async function connectAndList(slug: string, signal?: AbortSignal): Promise<string> {
    if (isUnconnected(await client.connection(slug))) await connect!(slug, signal);
    const { tools } = await listOnceReady(slug, signal);
    const definitions = tools
      .filter(({ path }) => parseRemotePath(path)?.slug === slug)
      .map(({ alias, description, inputSchema }) => ({ name: alias, description, inputSchema }));
    return `Connected. Call these with call_tool: ${JSON.stringify(definitions)}`;
  }
  /** A server's first listing takes a moment. */
  async function listOnceReady(slug?: string, signal?: AbortSignal): Promise<ToolList> {
    for (let tries = 1; ; tries++) {
      const listed = await list();
      const awaited = listed.servers.filter((server) => server.slug === (slug ?? server.slug));
      if (tries === listingTries || awaited.every(({ status }) => status !== 'listing'))
        return listed;
      await new Promise((resolve) => setTimeout(resolve, listingPollMs));
      signal?.throwIfAborted();
    }
  }

  const { tools, servers } = await listOnceReady();
  const offered: Record<string, AiTool> = {};
  for (const tool of tools) {
    offered[tool.alias] = aiTool(tool.description, tool.inputSchema, (...given) =>
      call(tool, ...given),
    );
  }
  const unconnected = connect
    ? servers.filter((server) => server.connectable && isUnconnected(server))
    : [];
  for (const { slug, displayName } of unconnected) {
    offered[`connect_${slug}`] = aiTool(
      `Asks the user to connect ${displayName}, waits until they have, and lists its tools.`,
      { type: 'object', properties: {} },
      (_input, signal) => connectAndList(slug, signal),
    );
  }
  if (unconnected.length === 0) return offered;
  offered.call_tool = aiTool(
    'Calls a tool that a connect tool has listed.',
    callToolSchema,
    async ({ name, arguments: input = {} }, signal) => {
      const tool = (await list()).tools.find(({ alias }) => alias === name);
      if (!tool)
        throw new GangwayError(
          'not_found',
          `There is no tool ${JSON.stringify(name)}. Connect its server first.`,
        );
      return call(tool, exactArguments(input), signal);
    },
  );
  return offered;
}

function isUnconnected({ status }: ToolList['servers'][number]): boolean {
  return status === 'not_connected' || status === 'needs_reconnect';
}
