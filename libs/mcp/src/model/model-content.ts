import type { ToolResult } from '#contracts';
import { describeBlock } from '../results/describe-block.ts';
import type { ImageType } from '../results/images.ts';
import { structuredText } from '../results/structured.ts';

export type ModelPart =
  { type: 'text'; text: string } | { type: 'image'; mediaType: ImageType; data: string };

const maxImages = 10;

/** A bounded result as a model reads it. It is never empty, since providers refuse empty text. */
export function modelContent(result: ToolResult, options: { images: boolean }): ModelPart[] {
  const parts: ModelPart[] = [];
  const say = (text: string | undefined): void => {
    if (!text?.trim()) return;
    const last = parts.at(-1);
    if (last?.type === 'text') last.text += `\n${text.toWellFormed()}`;
    else parts.push({ type: 'text', text: text.toWellFormed() });
  };
  let images = options.images ? maxImages : 0;
  for (const block of result.content) {
    if (block.type === 'image' && images-- > 0) {
      parts.push({
        type: 'image',
        mediaType: block.mimeType as ImageType,
        data: block.data as string,
      });
    } else say(describeBlock(block));
  }
  say(structuredText(result.structuredContent, result.content));
  if (parts.length === 0) {
    say(result.isError ? '[The tool failed and gave no reason]' : '[The tool returned nothing]');
  }
  return parts;
}
