import type { ContentBlock, ToolResult } from '#contracts';
import { cleanText, jsonBytes } from '../values.ts';
import { describeBlock } from './describe-block.ts';
import { checkImage } from './images.ts';
import { textBlock } from './read-result.ts';
import { structuredText } from './structured.ts';

/** What each block after the first costs beside its text, so that empty ones are not free. */
const blockBytes = 32;

function checked(block: ContentBlock): ContentBlock {
  if (block.type !== 'image') return block;
  const image = checkImage(block.data);
  if (typeof image !== 'string') return { ...block, ...image };
  const label = cleanText(block.mimeType, 100) ?? 'unknown type';
  return textBlock(`[Image (${label}) left out: ${image}]`);
}

function sizeOf(block: ContentBlock): number {
  const plainText = block.type === 'text' && Object.keys(block).length === 2;
  return plainText ? Buffer.byteLength(block.text as string) : jsonBytes(block);
}

function totalOf(content: ContentBlock[]): number {
  return content.reduce((sum, block) => sum + sizeOf(block) + blockBytes, -blockBytes);
}

/** The longest start of a text that fits, in whole characters. */
function cut(text: string, bytes: number): string {
  const { read } = new TextEncoder().encodeInto(text, new Uint8Array(Math.max(bytes, 0)));
  return text.slice(0, read).toWellFormed();
}

/** Words come first: an image is kept only if there is room for it after all of them. */
function fit(content: ContentBlock[], budget: number): ContentBlock[] {
  const kept: ContentBlock[] = [];
  let left = budget + blockBytes;
  for (const block of content) {
    left -= blockBytes;
    const text = describeBlock(block);
    const fitting = cut(text, Math.min(left, text.length * 3));
    if (fitting || left > 0) kept.push(textBlock(fitting));
    left -= Buffer.byteLength(fitting);
    if (fitting.length < text.length || left <= 0) return kept;
  }
  return kept.map((words, index) => {
    const block = content[index]!;
    const extra = sizeOf(block) - sizeOf(words);
    if (block.type === 'text' || extra > left) return words;
    left -= extra;
    return block;
  });
}

/** A result that is safe to store and to show a model: real images only, and at most `maxBytes`. */
export function boundResult(result: ToolResult, maxBytes: number): ToolResult {
  const { structuredContent, ...rest } = result;
  const content = result.content.map(checked);
  const contentBytes = Math.max(totalOf(content), 0);
  const structuredBytes = structuredContent === undefined ? 0 : jsonBytes(structuredContent);
  if (contentBytes + structuredBytes <= maxBytes) return { ...result, content };

  // A model is given what both forms hold only once, so that counts only once.
  const extra = structuredText(structuredContent, result.content);
  const whole = extra === undefined ? content : [...content, textBlock(extra)];
  const wholeBytes = totalOf(whole);
  if (wholeBytes <= maxBytes) {
    const keepsBoth = extra === undefined && structuredBytes <= maxBytes;
    return keepsBoth ? { ...result, content } : { ...rest, content: whole };
  }

  const note = `[Truncated: the result had ${wholeBytes} bytes, and the limit is ${maxBytes} (max_result_bytes). Ask for less.]`;
  const budget = maxBytes - note.length - blockBytes;
  // Under a limit too small for the note, the start of the result matters more.
  const fitted =
    budget > note.length ? [...fit(whole, budget), textBlock(note)] : fit(whole, maxBytes);
  return { ...rest, content: fitted, truncated: true };
}
