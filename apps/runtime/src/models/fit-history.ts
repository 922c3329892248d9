import type { RuntimeModel } from '#contracts/internal';
import { modelContent } from '#mcp';
import type {
  CallReply,
  ModelMessage,
  ModelRequest,
  OfferedTool,
  StepMessage,
} from './model-request.ts';
import { replyContent, textIn } from './reply-content.ts';
import { weakMemo } from './weak-memo.ts';

/** Tokenisers differ. Three bytes a token is about right for JSON and CJK, and safe for prose. */
const bytesPerToken = 3;
const tokensPerImage = 1600;
const tokensPerItem = 10;

function textTokens(text: string): number {
  return Buffer.byteLength(text) / bytesPerToken + tokensPerItem;
}

function sum<Item>(items: readonly Item[], size: (item: Item) => number): number {
  return items.reduce((total, item) => total + size(item), 0);
}

const toolTokens = weakMemo(({ definition: { description, inputSchema } }: OfferedTool) =>
  textTokens(JSON.stringify([description, inputSchema])),
);

const replyTokens = weakMemo((reply: CallReply) => {
  const { text, images } = replyContent(reply, { images: true });
  return textTokens(text) + images.length * tokensPerImage;
});

const messageTokens = weakMemo((message: ModelMessage) =>
  message.role === 'user'
    ? textTokens(message.text)
    : sum(message.parts, (part) =>
        textTokens(part.type === 'call' ? JSON.stringify(part.arguments) : part.text),
      ) + sum(message.replies, replyTokens),
);

const presumedWindow = 128_000;

/** The room kept for the answer. */
export function outputTokens({
  maxOutputTokens,
  contextTokens = presumedWindow,
}: RuntimeModel): number {
  return maxOutputTokens ?? Math.min(8192, Math.ceil(contextTokens / 4));
}

/** How many tokens the messages may take. */
export function historyBudget(model: RuntimeModel, { system, tools }: ModelRequest): number {
  const fixed = outputTokens(model) + textTokens(system) + sum(tools, toolTokens);
  // The estimate errs high, so it never takes all the room: the provider has the last word.
  const { contextTokens = presumedWindow } = model;
  return Math.max(contextTokens - fixed, contextTokens / 8);
}

export function historyTokens(messages: readonly ModelMessage[]): number {
  return sum(messages, messageTokens);
}

function plainText({ result }: CallReply): string {
  return textIn(modelContent(result, { images: false }));
}

function withText(reply: CallReply, text: string): CallReply {
  return { ...reply, result: { content: [{ type: 'text', text }], isError: reply.result.isError } };
}

function shorten(reply: CallReply, tokens: number): CallReply {
  if (replyTokens(reply) <= tokens) return reply;
  const start = Buffer.from(plainText(reply)).toString(
    'utf8',
    0,
    Math.floor(tokens * bytesPerToken),
  );
  return withText(reply, `${start}\n[The rest of this result does not fit the model's context.]`);
}

/** Cuts results, oldest first, but leaves each enough to show what happened. */
function shortenResults(turn: ModelMessage[], budget: number): ModelMessage[] {
  const leastTokens = 60;
  const noteTokens = 40;
  let excess = historyTokens(turn) - budget;
  return turn.map((message) => {
    if (excess <= 0 || message.role === 'user') return message;
    let room = sum(message.replies, replyTokens) - excess;
    let left = message.replies.length;
    const shortened = new Map<CallReply, CallReply>();
    // Smallest first, so that the room which a short result does not use goes to the longer ones.
    for (const reply of message.replies.toSorted((a, b) => replyTokens(a) - replyTokens(b))) {
      const kept = shorten(reply, Math.max(room / left-- - noteTokens, leastTokens));
      shortened.set(reply, kept);
      room -= replyTokens(kept);
    }
    const step: StepMessage = {
      ...message,
      replies: message.replies.map((r) => shortened.get(r)!),
    };
    excess -= messageTokens(message) - messageTokens(step);
    return step;
  });
}

/**
 * The newest turns that fit. The oldest of them may have its results cut, so that one large result
 * does not cost the model the answer that followed it. The present turn is always kept.
 */
export function fitHistory(
  messages: readonly ModelMessage[],
  budget: number,
): readonly ModelMessage[] {
  let used = 0;
  let kept = { start: messages.length, tokens: 0 };
  for (let index = messages.length - 1; index >= 0; index--) {
    const message = messages[index]!;
    used += messageTokens(message);
    if (message.role !== 'user') continue;
    if (used > budget) {
      const room = budget - kept.tokens;
      const turn = shortenResults(messages.slice(index, kept.start), room);
      const newer = messages.slice(kept.start);
      return newer.length === 0 || historyTokens(turn) <= room ? [...turn, ...newer] : newer;
    }
    kept = { start: index, tokens: used };
  }
  return messages;
}

/** Puts a note in the place of each image. */
export function withoutImages(messages: readonly ModelMessage[]): ModelMessage[] {
  const hasImage = (reply: CallReply): boolean =>
    replyContent(reply, { images: true }).images.length > 0;
  return messages.map((message) =>
    message.role === 'assistant' && message.replies.some(hasImage)
      ? { ...message, replies: message.replies.map((reply) => withText(reply, plainText(reply))) }
      : message,
  );
}
