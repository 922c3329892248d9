import { attachmentKinds, type Readable } from '#contracts';
import type { RuntimeModel } from '#contracts/internal';

/** What Gangway adds to a request and can do without, by the words in which a provider refuses it. */
export const optionalFields = {
  usage: /stream_options|include_usage/,
  caching: /cache_control|cachePoint|prompt caching/i,
  toolChoice: /tool_?choice/i,
  reasoning:
    /(?:\breasoning(?:_content|_details)?\b|encrypted.content).{0,80}(?:support|permitted)|(?:support|unknown|unrecogni|unexpected).{0,80}\b(?:reasoning(?:_content|_details)?|thinking)\b/i,
};
export type OptionalField = keyof typeof optionalFields;

/** How one model differs from what is presumed of all. Each is learnt from a refusal. */
export interface Lessons {
  /** In tokens. */
  window?: number;
  maxOutput?: number;
  refuses?: readonly OptionalField[];
  /** It takes no picture. */
  blind?: true;
  noPdfs?: true;
  /** It refuses an earlier answer that comes back without its reasoning. */
  needsReasoning?: true;
  /** It takes tools only with `reasoning_effort: none`. */
  toolsWithoutReasoning?: true;
  /** It knows `max_completion_tokens`, and not `max_tokens`. */
  completionTokens?: true;
  /** A call's id must be nine letters and digits. */
  shortIds?: true;
  /** A user's message must follow an answer, and not a result. */
  alternatingRoles?: true;
}

const presumedWindow = 128_000;
/** Room for long thinking, and within the limit of every current Claude model. */
const longestOutput = 64_000;

export function takes({ refuses }: Lessons, field: OptionalField): boolean {
  return !refuses?.includes(field);
}

const providerLimits: Partial<Record<RuntimeModel['provider'], Omit<Readable, 'kinds'>>> = {
  google: { noGif: true },
  bedrock: { maxPdfs: 5, maxPdfBytes: 4_500_000 },
};

export function readableBy({ provider, attachments }: RuntimeModel, lessons: Lessons): Readable {
  const refuses = { text: false, pictures: lessons.blind, pdfs: lessons.noPdfs };
  const kinds = attachmentKinds.filter(
    (kind) => !refuses[kind] && attachments?.includes(kind) !== false,
  );
  return { kinds, ...providerLimits[provider] };
}

export function windowOf({ contextTokens }: RuntimeModel, lessons: Lessons): number {
  return Math.min(contextTokens ?? presumedWindow, lessons.window ?? Infinity);
}

/** The longest answer of one step, in a window of this size. */
export function outputTokens(model: RuntimeModel, lessons: Lessons, window: number): number {
  const wanted = model.maxOutputTokens ?? Math.min(Math.ceil(window / 4), longestOutput);
  return Math.min(wanted, lessons.maxOutput ?? Infinity);
}

/** What a runtime has found out about one model of one project. */
export interface ModelKnowledge {
  lessons: Lessons;
  /** The estimated tokens of the largest request that it has answered. */
  largestAnswered: number;
  /** Until when its fallback is asked first, in milliseconds since the epoch. */
  downUntil: number;
}

export function noKnowledge(): ModelKnowledge {
  return { lessons: {}, largestAnswered: 0, downUntil: 0 };
}
