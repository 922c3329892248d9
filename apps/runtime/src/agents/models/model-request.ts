import type {
  Attachment,
  CallPart,
  JsonObject,
  TextPart,
  ToolDefinition,
  UserPart,
} from '#contracts';
import type { ModelLease, RuntimeModel } from '#contracts/internal';
import type { EgressClient } from '#egress';
import type { Picture } from '#mcp';
import type { Lessons } from './lessons.ts';

export type StepPart = TextPart | CallPart;

/** How a call ended, as the model is told. */
export interface CallReply {
  call: CallPart;
  text: string;
  pictures: Picture[];
  isError: boolean;
}

/** A step carries the replies to its calls, so nothing can part a call from its result. */
export interface StepMessage {
  role: 'assistant';
  parts: StepPart[];
  replies: CallReply[];
}

/** A picture or a PDF. */
export interface FilePart {
  type: 'file';
  mediaType: string;
  name: string;
  /** Passes for its base64: a key of the request's `files`. */
  data: string;
}

/** An attachment that a model is to be sent, and how many bytes of its window that takes. */
export interface ShownFile {
  file: Attachment;
  bytes: number;
  canRead: boolean;
}

export interface UserMessage {
  role: 'user';
  parts: (UserPart | FilePart)[];
  /** These become parts just before a request is sent. */
  attached?: ShownFile[];
}

/** Messages and tools never change once made: what is derived from them is cached by identity. */
export type ModelMessage = UserMessage | StepMessage;

export interface OfferedTool {
  alias: string;
  definition: Pick<ToolDefinition, 'name' | 'title' | 'description' | 'inputSchema'>;
}

/** What a model is to read, in no provider's format. */
export interface Prompt {
  /** The first is the same for many users, and so is cached apart. */
  system: [shared: string, personal?: string];
  tools: readonly OfferedTool[];
  messages: readonly ModelMessage[];
  /** An estimate of all that. */
  tokens: number;
  /** The longest answer, for the APIs that must be given one. */
  outputTokens: number;
}

export interface ModelRequest extends Prompt {
  /** Asks for an answer with no further call. */
  mustAnswer: boolean;
  /** Each file's base64, which takes its key's place once the request is bytes. */
  files?: ReadonlyMap<string, Buffer[]>;
  signal: AbortSignal;
  onDelta(type: TextPart['type'], delta: string): void;
}

export interface ModelEndpoint {
  model: RuntimeModel;
  lease: ModelLease;
  http: EgressClient;
  lessons: Lessons;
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

/** `inputTokens` is all of the input: the next two are parts of it. */
export interface Usage {
  inputTokens?: number;
  cachedInputTokens?: number;
  cacheWriteTokens?: number;
  outputTokens?: number;
  /** The model that the provider says answered. */
  providerModel?: string;
}

export interface ModelAnswer<Call = CallPart> {
  parts: (TextPart | Call)[];
  /** Why the provider ended the answer early. */
  cut?: 'output_limit' | 'content_filter';
  usage: Usage;
  budgetWarning?: string;
}

/** Sends one request, once. */
export type ModelAdapter = (
  endpoint: ModelEndpoint,
  request: ModelRequest,
) => Promise<ModelAnswer<RawCall>>;

export function originOf({ provider, model }: RuntimeModel): string {
  return `${provider}/${model}`;
}
