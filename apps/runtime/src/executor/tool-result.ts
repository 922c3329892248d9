import { isJsonObject, type ToolResult } from '#contracts';

/** What a local tool returned, as a tool result. One that already is a result passes as it is. */
export function toolResultOf(value: unknown): ToolResult {
  if (value === undefined || value === null) return { content: [], isError: false };
  if (typeof value === 'string')
    return { content: [{ type: 'text', text: value }], isError: false };
  if (isJsonObject(value) && isContent(value.content)) {
    const { content, structuredContent, isError } = value;
    return { content, structuredContent, isError: isError === true };
  }
  return {
    content: [{ type: 'text', text: JSON.stringify(value) }],
    structuredContent: value,
    isError: false,
  };
}

export function textOf({ content }: ToolResult): string {
  return content.flatMap(({ type, text }) => (type === 'text' ? [String(text)] : [])).join('\n');
}

const contentTypes = new Set(['text', 'image', 'audio', 'resource', 'resource_link']);

function isContent(content: unknown): content is ToolResult['content'] {
  return (
    Array.isArray(content) &&
    content.length > 0 &&
    content.every(
      (block) =>
        isJsonObject(block) &&
        contentTypes.has(block.type as string) &&
        (block.type !== 'text' || typeof block.text === 'string'),
    )
  );
}
