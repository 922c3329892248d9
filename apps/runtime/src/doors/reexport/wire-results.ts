import { type CallToolResult, isSpecType } from '@modelcontextprotocol/server';
import { type ContentBlock, type ErrorBody, isJsonObject } from '#contracts';
import type { ViewedResult } from '#drivers';
import { sessionLostNote } from '../../tools/calls/tool-result.ts';

export const errorKey = 'gangway/error';

export function failedResult(error: ErrorBody): CallToolResult {
  return {
    content: [{ type: 'text', text: error.message }],
    isError: true,
    _meta: { [errorKey]: error },
  };
}

/** Clients reject a whole result for one block that they don't know. */
export function wireBlock(block: ContentBlock): CallToolResult['content'][number] {
  if (block.type === 'text' && !block.annotations)
    return { type: 'text', text: String(block.text) };
  return isSpecType.ContentBlock(block) ? block : { type: 'text', text: JSON.stringify(block) };
}

export function wireResult(given: ViewedResult): CallToolResult {
  const { content, structuredContent, isError, truncated, sessionLost, account, _meta } = given;
  const result: CallToolResult = { content: content.map(wireBlock), isError };
  if (structuredContent !== undefined) {
    // Clients of 2025 take only an object.
    result.structuredContent = isJsonObject(structuredContent)
      ? structuredContent
      : { result: structuredContent };
  }
  if (_meta) result._meta = _meta;
  if (truncated) result._meta = { ...result._meta, 'gangway/truncated': true };
  if (account) result._meta = { ...result._meta, 'gangway/account': account };
  if (sessionLost) {
    result.content.push({ type: 'text', text: `[${sessionLostNote}]` });
    result._meta = { ...result._meta, 'gangway/sessionLost': true };
  }
  return result;
}
