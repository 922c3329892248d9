import { isJsonObject, type ToolResult } from '#contracts';

/** What a local tool returned, as a tool result. One that already is a result passes as it is. */
export function toolResultOf(value: unknown): ToolResult {
  if (value === undefined || value === null) return { content: [], isError: false };
  if (typeof value === 'string')
    return { content: [{ type: 'text', text: value }], isError: false };
  if (isResult(value)) {
    const { content, structuredContent, isError, truncated, sessionLost } = value;
    return {
      content,
      structuredContent,
      isError: isError === true,
      ...(truncated && { truncated: true }),
      ...(sessionLost && { sessionLost: true }),
    };
  }
  return {
    content: [{ type: 'text', text: JSON.stringify(value) }],
    structuredContent: value,
    isError: false,
  };
}

/** A model cannot read `sessionLost`, so this is added for it, after any cut. */
export const sessionLostNote =
  'This call ran in a new session with the server. Anything that the server kept from earlier calls, such as an open page, is gone.';

export function textOf({ content }: ToolResult): string {
  return content.flatMap(({ type, text }) => (type === 'text' ? [String(text)] : [])).join('\n');
}

const contentTypes = new Set(['text', 'image', 'audio', 'resource', 'resource_link']);
const resultKeys = new Set([
  'content',
  'structuredContent',
  'isError',
  'truncated',
  'sessionLost',
  'logs',
  '_meta',
]);

function isBlock(block: unknown): boolean {
  if (!isJsonObject(block) || !contentTypes.has(block.type as string)) return false;
  return block.type !== 'text' || typeof block.text === 'string';
}

/** Any other key means that it is the author's own data, which merely has a `content`. */
function isResult(value: unknown): value is ToolResult {
  if (!isJsonObject(value) || !Array.isArray(value.content)) return false;
  return (
    (value.content.length > 0 || 'isError' in value) &&
    value.content.every(isBlock) &&
    Object.keys(value).every((key) => resultKeys.has(key))
  );
}
