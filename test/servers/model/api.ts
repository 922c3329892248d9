import { randomBytes } from 'node:crypto';
import type { IncomingHttpHeaders, ServerResponse } from 'node:http';
import { tokensIn } from '../../../examples/stand-in-model/chat-completions.ts';
import type {
  Call,
  Conversation,
  Message,
  ModelReply,
} from '../../../examples/stand-in-model/model-request.ts';
import type { Block, CacheKind, Usage } from './cache.ts';

/** An error response. `body` takes the place of the one that the API would word; a string goes as it is. */
export interface Failure {
  status?: number;
  message?: string;
  code?: string;
  param?: string;
  body?: unknown;
  headers?: Record<string, string>;
}

/** A request, with what the rules need to judge it. */
export interface Received<Body> extends Conversation {
  body: Body;
  path: string;
  headers: IncomingHttpHeaders;
  tokens: number;
  window: number;
  maxOutput: number;
  /** The most output that the request allows, if it says. */
  asked?: number;
}

/** A request that a real API refuses. A message alone stands for a 400 with that API's usual body. */
export interface Rule<Body> {
  name: string;
  /** A URL, or a file of an installed SDK. A file bears out the rule, but not its wording. */
  source: string;
  /** The source is a user's report of the provider's answer, not the provider's own word. */
  secondHand?: true;
  /** What the source does not bear out. */
  unconfirmed?: string;
  broken(request: Received<Body>): Failure | string | false | undefined;
}

/** A scripted reply with its gaps filled, as a wire format takes it. */
export interface Answer {
  text: Iterable<string> | AsyncIterable<string>;
  calls: { id: string; name: string; arguments: string }[];
  finishReason: NonNullable<ModelReply['finishReason']>;
  reasoning?: string;
  reasoningTokens: number;
  usage: Usage;
}

/** One provider's wire format and what it refuses. */
export interface Api<Body> {
  /** The limits of its model, unless a test sets others. */
  window: number;
  maxOutput: number;
  /** The output limit of a request that names none, where that is below the model's. */
  defaultOutput?: number;
  cache: CacheKind;
  read(body: Body): Conversation;
  /** The prompt's pieces, in the order in which the model reads them. */
  blocks(body: Body): Block[];
  asked(body: Body): number | null | undefined;
  rules: Rule<Body>[];
  /** What it does with a prompt that is over the window: refuse it, or read only a part. */
  overflow: Rule<Body> | { truncate(request: Received<Body>): { body: Body; tokens: number } };
  errorBody(failure: Failure & { status: number; message: string }): unknown;
  callId(): string;
  stream(response: ServerResponse, request: Received<Body>, answer: Answer): Promise<void>;
}

export const randomId = (prefix: string): string => prefix + randomBytes(12).toString('hex');

/** The first thing that `fault` finds to say about an item. */
export function firstFault<Item, Fault>(
  items: readonly Item[] | undefined,
  fault: (item: Item, index: number) => Fault | false | undefined,
): Fault | undefined {
  for (const [index, item] of (items ?? []).entries()) {
    const found = fault(item, index);
    if (found) return found;
  }
}

/** Calls that have no result before the next message, or else a result that answers no call. */
export function unpaired(messages: Message[]): { calls: Call[]; resultId?: string } {
  let open: Call[] = [];
  for (const message of messages) {
    if (message.role === 'tool') {
      const index = open.findIndex(({ id }) => id === message.callId);
      if (index < 0) return { calls: [], resultId: message.callId };
      open = open.toSpliced(index, 1);
    } else if (open.length > 0) {
      break;
    } else if (message.role === 'assistant') {
      open = message.calls;
    }
  }
  return { calls: open };
}

export const outputTokens = ({ calls, reasoningTokens }: Answer, text: string): number =>
  reasoningTokens + tokensIn(text + calls.map((call) => call.name + call.arguments).join(''));

/** Starts a stream of server-sent events. An event with a `type` is also named by it. */
export function eventStream(response: ServerResponse) {
  response.writeHead(200, { 'content-type': 'text/event-stream' });
  return (event: { type?: string; [field: string]: unknown }) =>
    response.write(
      `${event.type ? `event: ${event.type}\n` : ''}data: ${JSON.stringify(event)}\n\n`,
    );
}

/** Hands on each piece of the text while the client listens, and gives the whole. */
export async function speak(
  response: ServerResponse,
  { text }: Answer,
  send: (piece: string, isFirst: boolean) => unknown,
): Promise<string> {
  let whole = '';
  for await (const piece of text) {
    if (response.destroyed) break;
    if (piece) send(piece, whole === '');
    whole += piece;
  }
  return whole;
}
