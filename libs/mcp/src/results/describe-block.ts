import { type ContentBlock, isJsonObject, type JsonObject } from '#contracts';
import { cleanText } from '../values/values.ts';

function facts(...values: unknown[]): string {
  return values.flatMap((value) => cleanText(value, 500) ?? []).join(', ');
}

function binary(kind: string, { uri, mimeType }: JsonObject, data: unknown): string {
  const size = typeof data === 'string' ? `${Buffer.byteLength(data, 'base64')} bytes` : undefined;
  return `[${facts(`${kind}, not shown`, uri, mimeType, size)}]`;
}

/** A block in words. Text is given in full, links and binaries are described, nothing is fetched. */
export function describeBlock(block: ContentBlock): string {
  switch (block.type) {
    case 'text':
      return block.text as string;
    case 'image':
      return binary('Image', block, block.data);
    case 'audio':
      return binary('Audio', block, block.data);
    case 'resource_link':
      return `[Link: ${facts(block.title ?? block.name, block.uri, block.mimeType, block.description)}]`;
    case 'resource': {
      const resource = isJsonObject(block.resource) ? block.resource : block;
      return typeof resource.text === 'string'
        ? `[Resource: ${facts(resource.uri, resource.mimeType)}]\n${resource.text}`
        : binary('Resource', resource, resource.blob);
    }
    default:
      return typeof block.data === 'string' && block.mimeType
        ? binary(facts(block.type), block, block.data)
        : JSON.stringify(block);
  }
}
