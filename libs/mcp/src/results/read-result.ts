import { type ContentBlock, isJsonObject, type ToolResult } from '#contracts';
import { flag, nestedDeeperThan } from '../values/values.ts';

/** Far beyond real data, and far within what `JSON.stringify` can write. */
const maxResultDepth = 200;
const tooDeep = `[Left out: data nested more than ${maxResultDepth} deep]`;

export function textBlock(text: string): ContentBlock {
  return { type: 'text', text };
}

function asText(value: unknown): string {
  return typeof value === 'string' ? value.toWellFormed() : JSON.stringify(value);
}

function readBlock(raw: unknown): ContentBlock {
  if (nestedDeeperThan(raw, maxResultDepth)) return textBlock(tooDeep);
  if (!isJsonObject(raw)) return textBlock(asText(raw));
  if (raw.type === 'text' || (raw.type == null && typeof raw.text === 'string')) {
    return { ...raw, ...textBlock(asText(raw.text ?? '')) };
  }
  return typeof raw.type === 'string' ? (raw as ContentBlock) : textBlock(asText(raw));
}

/** Whatever a server gave as a call's result, in the shape that the protocol means. It cannot fail. */
export function readResult(value: unknown): ToolResult {
  if (!isJsonObject(value)) return readResult({ content: value });
  const { content, structuredContent, isError, resultType, _meta, ...rest } = value;
  const { structured_content: snakeStructured, is_error: snakeError, toolResult, ...data } = rest;
  const structured = structuredContent ?? snakeStructured ?? undefined;
  // A server that returns the tool's value as it is has no `content` at all.
  const bare = structured === undefined && Object.keys(data).length > 0 ? data : undefined;
  const blocks = [content ?? toolResult ?? bare].flat().filter((block) => block != null);
  const result: ToolResult = {
    content: blocks.map(readBlock),
    isError: flag(isError ?? snakeError) === true,
  };
  if (nestedDeeperThan(structured, maxResultDepth)) result.content.push(textBlock(tooDeep));
  else if (structured !== undefined) result.structuredContent = structured;
  return result;
}
