import type { ReactNode } from 'react';
import { type ContentBlock, isJsonObject, readJson, type ToolResult } from '#contracts';
import { CodeBlock } from '../../ui/index.ts';

/** Formats that hold only pixels. An SVG can refer to other files. */
const pictureTypes = /^image\/(png|jpeg|gif|webp)$/;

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
  const { mimeType, blob } = isJsonObject(block.resource) ? block.resource : block;
  const data = block.type === 'image' ? block.data : blob;
  if (typeof data === 'string' && pictureTypes.test(String(mimeType))) {
    return <img alt="Returned by the tool" src={`data:${String(mimeType)};base64,${data}`} />;
  }
  return <CodeBlock wrap label={label} code={readable(block)} />;
}

/** JSON text is indented, unless that would change it, as parsing does to a repeated key. */
function readable(block: ContentBlock): string {
  if (typeof block.text !== 'string') return JSON.stringify(block, withoutBytes, 2);
  try {
    const value = readJson(block.text);
    return JSON.stringify(value) === block.text ? JSON.stringify(value, null, 2) : block.text;
  } catch {
    return block.text;
  }
}

function withoutBytes(key: string, value: unknown): unknown {
  return (key === 'blob' || key === 'data') && typeof value === 'string' ? '(binary data)' : value;
}
