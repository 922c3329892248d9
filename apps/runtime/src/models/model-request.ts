import type { JsonObject, ToolDefinition, ToolResult } from '#contracts';
import type { ModelLease, RuntimeModel } from '#contracts/internal';
import type { EgressClient } from '#egress';

/** `meta` is what a provider wants back with the part, such as a thought signature. */
export interface TextPart {
  type: 'text' | 'reasoning';
  text: string;
  meta?: JsonObject;
}

export interface CallPart {
  type: 'call';
  id: string;
  alias: string;
  arguments: JsonObject;
  /** What is wrong with the arguments. Such a call must not run. */
  malformed?: string;
  meta?: JsonObject;
}

export type StepPart = TextPart | CallPart;

/** How a call ended, as the model is told. */
export interface CallReply {
  call: CallPart;
  result: ToolResult;
  /** Whether an external server may have written the result. */
  untrusted: boolean;
}

/** A step carries the replies to its calls, so nothing can part a call from its result. */
export interface StepMessage {
  role: 'assistant';
  /** The `originOf` the model that wrote it. No other model is sent its reasoning or `meta`. */
  origin: string;
  parts: StepPart[];
  replies: CallReply[];
}

/** Messages and tools never change once made: what is derived from them is cached by identity. */
export type ModelMessage = { role: 'user'; text: string } | StepMessage;

export interface OfferedTool {
  alias: string;
  definition: Pick<ToolDefinition, 'name' | 'title' | 'description' | 'inputSchema'>;
}

export interface ModelRequest {
  system: string;
  messages: readonly ModelMessage[];
  tools: readonly OfferedTool[];
  /** Asks for an answer with no further call. */
  mustAnswer: boolean;
  signal: AbortSignal;
  onDelta(type: TextPart['type'], delta: string): void;
}

export interface ModelEndpoint {
  model: RuntimeModel;
  lease: ModelLease;
  http: EgressClient;
  /** How long the provider may send nothing at all. */
  silenceMs: number;
}

/** A call as it came off the wire, with its arguments still text. */
export interface RawCall {
  type: 'call';
  id?: string;
  alias: string;
  json: string;
  meta?: JsonObject;
}

export interface ModelAnswer<Call = CallPart> {
  parts: (TextPart | Call)[];
  /** Why the provider ended the answer early. */
  cut?: 'output_limit' | 'content_filter';
  inputTokens?: number;
  outputTokens?: number;
}

/** Sends one request, once. */
export type Provider = (
  endpoint: ModelEndpoint,
  request: ModelRequest,
) => Promise<ModelAnswer<RawCall>>;

export function originOf({ provider, model }: RuntimeModel): string {
  return `${provider}/${model}`;
}

/** The parts of a step that can be sent to the model of this origin. */
export function partsFor(origin: string, step: StepMessage): StepPart[] {
  if (step.origin === origin) return step.parts;
  return step.parts.filter(({ type }) => type !== 'reasoning').map(({ meta, ...part }) => part);
}
