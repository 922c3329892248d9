import type { ContentBlock, ToolResult } from '#contracts';
import { cleanText, jsonBytes } from '../values/values.ts';
import { describeBlock } from './describe-block.ts';
import { checkImage, pictureIn } from './images.ts';
import { textBlock } from './read-result.ts';
import { structuredText } from './structured.ts';

/** What each block after the first costs beside its text, so that empty ones are not free. */
const blockBytes = 32;

const mostPictures = 10;
const mostPictureBytes = 6 * 1024 * 1024;
const cutNote = '[Truncated: ';

/** Puts a note in the place of each picture that no model would take, or that is past their bound. */
function checked(content: ContentBlock[]): { content: ContentBlock[]; pictures: ContentBlock[] } {
  const pictures: ContentBlock[] = [];
  let bytes = 0;
  const check = (block: ContentBlock): ContentBlock => {
    const found = block.type === 'image' ? checkImage(block.data) : pictureIn(block);
    if (found === undefined) return block;
    const leftOut = (reason: string): ContentBlock =>
      textBlock(
        `[Image (${cleanText(block.mimeType, 100) ?? 'unknown type'}) left out: ${reason}]`,
      );
    if (typeof found === 'string') return leftOut(found);
    const picture =
      block.type === 'image' ? { ...block, mimeType: found.mediaType, data: found.data } : block;
    const size = jsonBytes(picture);
    if (pictures.length === mostPictures || bytes + size > mostPictureBytes) {
      return leftOut(`a result holds at most ${mostPictures} pictures, of 6 MiB in all`);
    }
    bytes += size;
    pictures.push(picture);
    return picture;
  };
  return { content: content.map(check), pictures };
}

function sizeOf(block: ContentBlock): number {
  const plainText = block.type === 'text' && Object.keys(block).length === 2;
  return plainText ? Buffer.byteLength(block.text as string) : jsonBytes(block);
}

function totalOf(content: ContentBlock[]): number {
  return content.reduce((sum, block) => sum + sizeOf(block) + blockBytes, -blockBytes);
}

/** The longest start of a text that fits, in whole characters. */
export function startOf(text: string, bytes: number): string {
  const { read } = new TextEncoder().encodeInto(text, new Uint8Array(Math.max(bytes, 0)));
  return text.slice(0, read).toWellFormed();
}

/** Words come first: a binary is kept only if there is room for it after all of them. */
function fit(content: ContentBlock[], budget: number): ContentBlock[] {
  const kept: ContentBlock[] = [];
  let left = budget + blockBytes;
  for (const block of content) {
    left -= blockBytes;
    const text = describeBlock(block);
    const fitting = startOf(text, Math.min(left, text.length * 3));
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

/** A result that is safe to store and to show a model: real pictures, and `maxBytes` of all else. */
export function boundResult(result: ToolResult, maxBytes: number): ToolResult {
  const { structuredContent, ...rest } = result;
  const { content, pictures } = checked(result.content);
  const words = content.filter((block) => !pictures.includes(block));
  const contentBytes = Math.max(totalOf(words), 0);
  const json = structuredContent === undefined ? '' : JSON.stringify(structuredContent);
  const structuredBytes = Buffer.byteLength(json);
  if (contentBytes + structuredBytes <= maxBytes) return { ...result, content };

  // A model is given what both forms hold only once, so that counts only once.
  const extra = structuredText(structuredContent, result.content, json);
  const more = extra === undefined ? [] : [textBlock(extra)];
  const whole = [...words, ...more];
  const wholeBytes = totalOf(whole);
  if (wholeBytes <= maxBytes) {
    const keepsBoth = extra === undefined && structuredBytes <= maxBytes;
    return keepsBoth ? { ...result, content } : { ...rest, content: [...content, ...more] };
  }

  const note = `${cutNote}the result had ${wholeBytes} bytes, and the limit is ${maxBytes} (max_result_bytes). Ask for less.]`;
  const budget = maxBytes - note.length - blockBytes;
  // Under a limit too small for the note, the start of the result matters more.
  const fitted =
    budget > note.length ? [...fit(whole, budget), textBlock(note)] : fit(whole, maxBytes);
  return { ...rest, content: [...pictures, ...fitted], truncated: true };
}

/** For a reader that says in its own way that the result was cut. */
export function withoutCutNote(result: ToolResult): ToolResult {
  if (!result.truncated) return result;
  const at = result.content.findLastIndex(({ text }) => String(text).startsWith(cutNote));
  return { ...result, content: result.content.filter((_block, index) => index !== at) };
}
