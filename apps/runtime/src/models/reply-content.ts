import { modelContent, type ModelPart } from '#mcp';
import type { CallReply } from './model-request.ts';

/** Marks text from an external server. The text cannot close the mark itself. */
function markUntrusted(text: string): string {
  return `<untrusted>\n${text.replace(/<(?=\s*\/?\s*untrusted)/gi, '&lt;')}\n</untrusted>`;
}

export function textIn(parts: ModelPart[]): string {
  return parts.flatMap((part) => (part.type === 'text' ? part.text : [])).join('\n');
}

/** The text of a reply, then its images if the model can see them. */
export function replyContent(
  { result, untrusted }: CallReply,
  options: { images: boolean },
): { text: string; images: Extract<ModelPart, { type: 'image' }>[] } {
  const parts = modelContent(result, options);
  const body = textIn(parts);
  const text = untrusted ? markUntrusted(body) : body || 'An image.';
  return {
    text: result.isError ? `Error: ${text}` : text,
    images: parts.filter((part) => part.type === 'image'),
  };
}
