import { startOf } from '#mcp';
import type { ModelMessage, ShownFile } from './model-request.ts';
import { weakMemo } from './weak-memo.ts';

/** Tokenisers differ. Three bytes a token is about right for JSON and CJK, and safe for prose. */
export const bytesPerToken = 3;
export const tokensPerPicture = 1600;
const tokensPerItem = 10;
const tokensPerLabel = 100;

export function sum<Item>(items: readonly Item[], size: (item: Item) => number): number {
  return items.reduce((total, item) => total + size(item), 0);
}

export function textTokens(text = ''): number {
  return Buffer.byteLength(text) / bytesPerToken + tokensPerItem;
}

export const messageTokens = weakMemo(
  (message: ModelMessage): number =>
    sum<ModelMessage['parts'][number]>(message.parts, (part) =>
      part.type === 'file'
        ? 0
        : textTokens(part.type === 'call' ? JSON.stringify(part.arguments) : part.text),
    ) +
    sum(attachedIn(message), ({ bytes }) => bytes / bytesPerToken + tokensPerLabel) +
    sum(
      message.role === 'user' ? [] : message.replies,
      ({ text, pictures }) => textTokens(text) + pictures.length * tokensPerPicture,
    ),
);

export function attachedIn(message: ModelMessage): ShownFile[] {
  return (message.role === 'user' && message.attached) || [];
}

/** Those in results. Attached ones have a bound of their own. */
export function picturesIn(message: ModelMessage): number {
  return message.role === 'user' ? 0 : sum(message.replies, ({ pictures }) => pictures.length);
}

/** The most that each may take of a total. What the small ones leave goes to the large ones. */
export function fairShare(sizes: number[], total: number): number {
  let room = total;
  let left = sizes.length;
  for (const size of sizes.toSorted((a, b) => a - b)) {
    if (size > room / left) return Math.floor(room / left);
    room -= size;
    left--;
  }
  return Infinity;
}

export function clipped(text: string, bytes: number): string {
  return Buffer.byteLength(text) <= bytes ? text : `${startOf(text, Math.floor(bytes))}…`;
}

/** The texts within a total of bytes, the longest ones clipped. */
export function sharing(texts: string[], bytes: number): string[] {
  const share = fairShare(
    texts.map((text) => Buffer.byteLength(text)),
    bytes,
  );
  return texts.map((text) => clipped(text, share));
}
