import type { ReactNode } from 'react';
import {
  type ContentBlock,
  isJsonObject,
  type JsonObject,
  readJson,
  type ToolResult,
} from '#contracts';
import { CodeBlock } from '../../ui/index.ts';
import { base64Of } from '../files/data-urls.ts';
import { FileView, type ViewedFile } from '../files/file-view.tsx';

export function ToolResultView({ result }: { result: ToolResult }): ReactNode {
  const { content, structuredContent, isError, truncated } = result;
  const label = isError ? 'Error' : 'Result';
  const structured =
    structuredContent === undefined ? undefined : JSON.stringify(structuredContent, null, 2);
  return (
    <>
      {content.map((block, index) => (
        <Block key={index} block={block} label={label} />
      ))}
      {structured && !content.some((block) => readable(block) === structured) && (
        <CodeBlock wrap label="Structured result" code={structured} />
      )}
      {content.length === 0 && structuredContent === undefined && (
        <p className="muted small">The tool returned nothing.</p>
      )}
      {truncated && <p className="muted small">The result was too long, and was cut short.</p>}
    </>
  );
}

function Block({ block, label }: { block: ContentBlock; label: string }): ReactNode {
  const file = fileIn(block);
  if (!file) return <CodeBlock wrap label={label} code={readable(block)} />;
  return <FileView file={file} alt="Returned by the tool" />;
}

/** The file in a picture's, a sound's or an embedded resource's block. */
function fileIn(block: ContentBlock): ViewedFile | undefined {
  const isResource = isJsonObject(block.resource);
  const {
    uri,
    mimeType,
    text,
    blob,
    data = blob,
  } = isResource ? (block.resource as JsonObject) : block;
  const base64 = isResource && typeof text === 'string' ? base64Of(text) : data;
  if (typeof base64 !== 'string') return undefined;
  const [mediaType = 'application/octet-stream', subtype = 'bin'] =
    /^\w+\/(\w+)[\w.+-]*/.exec(String(mimeType)) ?? [];
  const named = typeof uri === 'string' && uri.split(/[?#]/)[0]!.split('/').at(-1);
  const filename = (named || `${block.type}.${subtype}`).replace(/[\p{Cc}\p{Bidi_Control}]/gu, '');
  return { filename, mediaType, url: `data:${mediaType};base64,${base64}` };
}

/** JSON text is indented, unless that would change it, as parsing does to a repeated key. */
function readable(block: ContentBlock): string {
  if (typeof block.text !== 'string') return JSON.stringify(block, null, 2);
  try {
    const value = readJson(block.text);
    return JSON.stringify(value) === block.text ? JSON.stringify(value, null, 2) : block.text;
  } catch {
    return block.text;
  }
}
