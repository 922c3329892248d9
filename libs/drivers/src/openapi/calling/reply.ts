import { type ContentBlock, type GiveWay, readJsonPausing, type ToolResult } from '#contracts';
import { type EgressResponse, showableUrl } from '#egress';
import { nestedDeeperThan, parseJson } from '#mcp';
import type { Secrets } from '../../common/secrets.ts';
import { essenceOf, isJsonType, isReadOnly, isTextType } from '../plan/plan.ts';
import type { HttpRequest } from './request.ts';

/** Those that say where the rest is, and when to come back. */
const shownHeaders = [
  ...['link', 'location', 'content-range', 'retry-after'],
  ...['x-total-count', 'x-total', 'x-total-pages', 'x-next-page', 'x-next-cursor'],
];
const utf8 = new TextDecoder();
/** A longer body is parsed with pauses. */
const shortLength = 128 * 1024;
const maxDepth = 200;
const pictureTypes = /^image\/(png|jpeg|gif|webp)$/;

interface Content {
  block?: ContentBlock;
  structuredContent?: unknown;
}

const textBlock = (text: string): ContentBlock => ({ type: 'text', text });

/** Nothing if the bytes are not text. A reply without a type that says so must prove it. */
function textIn(bytes: Buffer, mediaType: string): string | undefined {
  const essence = essenceOf(mediaType);
  const declared = isJsonType(essence) || isTextType(essence);
  const charset = /;\s*charset="?([\w-]+)/i.exec(mediaType)?.[1];
  if (declared && (!charset || charset.toLowerCase() === 'utf-8')) return utf8.decode(bytes);
  if (!declared && (essence === 'application/pdf' || bytes.includes(0))) return undefined;
  try {
    return new TextDecoder(charset, { fatal: !declared }).decode(bytes);
  } catch {
    return declared ? bytes.toString() : undefined;
  }
}

async function contentOf(
  bytes: Buffer,
  mediaType: string,
  { url, secrets, pause }: { url: URL; secrets: Secrets; pause: GiveWay },
): Promise<Content> {
  if (bytes.length === 0) return {};
  const mimeType = essenceOf(mediaType) || 'application/octet-stream';
  const text = textIn(bytes, mediaType);
  if (text === undefined) {
    const latin1 = bytes.toString('latin1');
    const data = Buffer.from(secrets.hideInText(latin1), 'latin1').toString('base64');
    if (pictureTypes.test(mimeType)) return { block: { type: 'image', mimeType, data } };
    const uri = secrets.hideInText(showableUrl(url));
    return { block: { type: 'resource', resource: { uri, mimeType, blob: data } } };
  }
  const safe = secrets.hideInText(text);
  if (!isJsonType(mimeType)) return { block: textBlock(safe) };
  const value =
    text.length > shortLength
      ? await readJsonPausing(text, pause).catch(() => undefined)
      : parseJson(text);
  if (typeof value !== 'object' || value === null || nestedDeeperThan(value, maxDepth)) {
    return { block: textBlock(safe) };
  }
  // Indentation costs tokens, and an escape may hide a secret from a search of the text.
  if (safe === text && !text.trimEnd().includes('\n') && !/\\[u/]/.test(text)) {
    return { block: textBlock(text), structuredContent: value };
  }
  await pause();
  secrets.hideIn(value);
  await pause();
  return { block: textBlock(JSON.stringify(value)), structuredContent: value };
}

function remarkOn(status: number, method: string): string | undefined {
  if (status >= 500 && !isReadOnly(method)) {
    return 'The change may have been made, so check before you repeat it.';
  }
  return status >= 300 && status < 400 && status !== 304
    ? 'The redirect was not followed.'
    : undefined;
}

/** A whole reply as a result. Its body is read by its type, and is held to no schema. */
export async function resultOf(
  { url, method }: HttpRequest,
  response: EgressResponse,
  secrets: Secrets,
  pause: GiveWay = () => undefined,
): Promise<ToolResult> {
  const { status } = response;
  const bytes = await response.bytes();
  const mediaType = secrets.hideInText(response.header('content-type') ?? '');
  const { block, structuredContent } = await contentOf(bytes, mediaType, { url, secrets, pause });
  // These statuses turn a write away: only 302 and 303 follow one that was made.
  const isError = status >= 400 || (!isReadOnly(method) && [301, 307, 308].includes(status));

  const lines = shownHeaders.flatMap((name) => {
    const value = response.header(name);
    return value ? `${name}: ${secrets.hideInText(value)}` : [];
  });
  const remark = remarkOn(status, method);
  const content = block ? [block] : [];
  if (!block || lines.length > 0 || status >= 300 || status === 202) {
    const head = textBlock([`HTTP ${status}`, ...lines, ...(remark ? [remark] : [])].join('\n'));
    if (isError) content.unshift(head);
    else content.push(head);
  }
  return structuredContent === undefined
    ? { content, isError }
    : { content, structuredContent, isError };
}
