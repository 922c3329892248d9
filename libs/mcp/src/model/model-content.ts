import type { ToolResult } from '#contracts';
import { withoutCutNote } from '../results/bound-result.ts';
import { describeBlock } from '../results/describe-block.ts';
import { type Picture, pictureIn } from '../results/images.ts';
import { structuredText } from '../results/structured.ts';

export interface ModelContent {
  /** Empty only beside a picture, since providers refuse an empty result. */
  text: string;
  pictures: Picture[];
}

/** A result as a model reads it. */
export function modelContent(result: ToolResult): ModelContent {
  const texts: string[] = [];
  const pictures: Picture[] = [];
  for (const block of withoutCutNote(result).content) {
    const picture = pictureIn(block);
    if (picture) pictures.push(picture);
    else texts.push(describeBlock(block));
  }
  texts.push(structuredText(result.structuredContent, result.content) ?? '');
  const text = texts
    .filter((said) => said.trim())
    .join('\n')
    .toWellFormed();
  if (text || pictures.length > 0) return { text, pictures };
  const nothing = result.isError ? 'failed and gave no reason' : 'returned nothing';
  return { text: `[The tool ${nothing}]`, pictures };
}
