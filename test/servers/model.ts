import type { IncomingHttpHeaders } from 'node:http';
import { json } from 'node:stream/consumers';
import type { ChatCompletionCreateParams } from 'openai/resources/chat/completions';
import { listen, sendJson } from '../../examples/loopback.ts';
import {
  readRequest,
  streamReply,
  type ModelReply,
  type ModelRequest,
} from '../../examples/stand-in-model/chat-completions.ts';

export interface ScriptedRequest extends ModelRequest {
  headers: IncomingHttpHeaders;
  /** The offered name that ends with this text, or else holds it. */
  tool(name: string): string;
}

type Failure = { status: number; message?: string; headers?: Record<string, string> };
export type Reply = string | ModelReply | Failure;

/** A list gives one reply for each step since the newest user message, and its last repeats. */
export type Script = Reply[] | ((request: ScriptedRequest) => Reply | Promise<Reply>);

/** A model that follows a script, and refuses what a real provider refuses. */
export async function startModel(script: Script = ['Done.'], port?: number) {
  const server = await listen(async (incoming, response) => {
    const request = readRequest((await json(incoming)) as ChatCompletionCreateParams);
    const refusal = toolsFault(request) ?? pairingFault(request.body);
    if (refusal) {
      model.refusals.push(refusal);
      const error = { message: refusal, type: 'invalid_request_error' };
      return sendJson(response, 400, { error });
    }
    const scripted = {
      ...request,
      headers: incoming.headers,
      tool: (name: string) => offeredName(request.tools, name),
    };
    model.requests.push(scripted);
    const reply = Array.isArray(model.script)
      ? model.script[Math.min(request.step, model.script.length - 1)]!
      : await model.script(scripted);
    if (typeof reply === 'string') return streamReply(response, request, { text: reply });
    if (!('status' in reply)) return streamReply(response, request, reply);
    const { status, message = 'The model failed.', headers } = reply;
    sendJson(response, status, { error: { message } }, headers);
  }, port);
  const model = {
    url: `${server.origin}/v1`,
    script,
    requests: [] as ScriptedRequest[],
    refusals: [] as string[],
    close: server.close,
  };
  return model;
}

export type ScriptedModel = Awaited<ReturnType<typeof startModel>>;

/** Calls one tool, then repeats its result. */
export function calls(name: string, input: object = {}): Script {
  return ({ step, tool, results }) =>
    step === 0 ? { calls: [{ name: tool(name), arguments: input }] } : `Result: ${results.at(-1)}`;
}

function offeredName(tools: string[], name: string): string {
  const plain = (text: string) => text.toLowerCase().replace(/[^a-z0-9]+/g, '_');
  const found =
    tools.find((tool) => plain(tool).endsWith(plain(name))) ??
    tools.find((tool) => plain(tool).includes(plain(name)));
  if (!found) throw new Error(`No tool like ${name} was offered, only: ${tools.join(', ')}`);
  return found;
}

function toolsFault({ tools, body }: ModelRequest): string | undefined {
  if (body.tools?.length === 0) return 'tools is an empty array.';
  if (tools.length > 128) return `tools has ${tools.length} items; the most is 128.`;
  const badName = tools.find((name) => !/^[a-zA-Z0-9_-]{1,64}$/.test(name));
  if (badName !== undefined) return `Invalid tool name: ${badName}`;
  if (new Set(tools).size < tools.length) return 'Tool names must be unique.';
  const badSchema = body.tools?.findIndex(
    (tool) => tool.type === 'function' && (tool.function.parameters?.type ?? 'object') !== 'object',
  );
  return badSchema === undefined || badSchema < 0
    ? undefined
    : `The parameters of ${tools[badSchema]} must be of type object.`;
}

/** Each call needs exactly one result, before any other message. */
function pairingFault({ messages }: ChatCompletionCreateParams): string | undefined {
  let open = new Set<string>();
  for (const message of messages) {
    if (message.role === 'tool') {
      if (!open.delete(message.tool_call_id)) return `No call has the id ${message.tool_call_id}.`;
    } else if (open.size > 0) {
      break;
    } else if (message.role === 'assistant') {
      open = new Set(message.tool_calls?.map(({ id }) => id));
    }
  }
  return open.size > 0 ? `These calls have no result: ${[...open].join(', ')}` : undefined;
}
