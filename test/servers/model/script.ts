import type { IncomingHttpHeaders } from 'node:http';
import type { ChatBody } from '../../../examples/stand-in-model/chat-completions.ts';
import {
  aliasesOnDemand,
  callOf,
  type Conversation,
  type ModelReply,
  type ModelRequest,
  modelRequest,
} from '../../../examples/stand-in-model/model-request.ts';
import type { Failure } from './api.ts';
import type { Usage } from './cache.ts';

interface Wire {
  /** As it was sent, in the format of the API at `path`. */
  body: ChatBody;
  path: string;
  headers: IncomingHttpHeaders;
  usage: Usage;
}

export interface ScriptedRequest extends ModelRequest, Wire {
  /** The reasoning that came back with earlier replies. A block whose text was withheld is ''. */
  reasoning: string[];
  /** The offered name that ends with this text, or else holds it. */
  tool(name: string): string;
  /** A call of such a tool, through `call_tool` if it is loaded on demand. */
  call(name: string, input?: object): { name: string; arguments: object };
}

export interface ScriptedReply extends ModelReply {
  reasoning?: string;
  /** How long the model thinks. If the output limit is no more than this, it gets no further. */
  reasoningTokens?: number;
}

export type Reply = string | ScriptedReply | (Failure & { status: number });

/**
 * A list gives one reply for each step since the newest user message, and its last repeats. It
 * answers a request for a summary by itself.
 */
export type Script = Reply[] | ((request: ScriptedRequest) => Reply | Promise<Reply>);

export const scriptedSummary = 'The earlier messages, in short.';

function nameLike(names: string[], name: string): string {
  const plain = (text: string) => text.toLowerCase().replace(/[^a-z0-9]+/g, '_');
  const found =
    names.find((tool) => plain(tool).endsWith(plain(name))) ??
    names.find((tool) => plain(tool).includes(plain(name)));
  if (!found) throw new Error(`No tool like ${name} was offered, only: ${names.join(', ')}`);
  return found;
}

export function scriptedRequest(conversation: Conversation, wire: Wire): ScriptedRequest {
  const request = modelRequest(conversation);
  const { tools, messages } = request;
  return {
    ...request,
    ...wire,
    reasoning: messages.flatMap((message) =>
      message.role === 'assistant' ? message.reasoning : [],
    ),
    tool: (name) => nameLike(tools, name),
    call: (name, input) =>
      callOf(request, nameLike([...tools, ...aliasesOnDemand(request)], name), input),
  };
}

export function follow(script: Script, request: ScriptedRequest): Reply | Promise<Reply> {
  if (!Array.isArray(script)) return script(request);
  return request.isSummary ? scriptedSummary : script[Math.min(request.step, script.length - 1)]!;
}

/** Calls one tool, then repeats its result. */
export function calls(name: string, input: object = {}): Script {
  return ({ isSummary, step, call, results }) => {
    if (isSummary) return scriptedSummary;
    return step === 0 ? { calls: [call(name, input)] } : `Result: ${results.at(-1)}`;
  };
}
