import type { IncomingHttpHeaders } from 'node:http';
import {
  CLIENT_CAPABILITIES_META_KEY,
  CLIENT_INFO_META_KEY,
  PROTOCOL_VERSION_META_KEY,
  SERVER_INFO_META_KEY,
} from '@modelcontextprotocol/server';
import { z } from 'zod';
import { type ExactNumber, isExactNumber, isJsonObject, type JsonObject } from '#contracts';
import type { CallReply } from './asking-call.ts';
import type { Export } from './exports.ts';
import { serverInfo } from './sdk-server.ts';

const modernRevision = '2026-07-28';
const legacyRevisions: unknown[] = [undefined, '2025-03-26', '2025-06-18', '2025-11-25'];

const object = z.custom<JsonObject>(isJsonObject);
const plainCall = z.strictObject({
  jsonrpc: z.literal('2.0'),
  id: z.union([z.string(), z.int(), z.custom<ExactNumber>(isExactNumber)]),
  method: z.literal('tools/call'),
  params: z.strictObject({
    name: z.string(),
    arguments: object.optional(),
    _meta: z
      .strictObject({
        [PROTOCOL_VERSION_META_KEY]: z.literal(modernRevision),
        [CLIENT_CAPABILITIES_META_KEY]: object,
        [CLIENT_INFO_META_KEY]: z.object({ name: z.string(), version: z.string() }).optional(),
      })
      .optional(),
  }),
});

export type PlainCall = z.infer<typeof plainCall>;

/**
 * The SDK builds a server and web streams for each request, which costs several times what the
 * call itself does. So a flawless `tools/call` of a listed tool that wants no progress is answered
 * without it. Anything else, and so every protocol error, is left to the SDK.
 */
export function asPlainCall(
  body: unknown,
  headers: IncomingHttpHeaders,
  { tools }: Export,
): PlainCall | undefined {
  const { data } = plainCall.safeParse(body);
  const tool = data && tools.get(data.params.name);
  if (!tool) return undefined;
  const revision = headers['mcp-protocol-version'];
  if (!data.params._meta) return legacyRevisions.includes(revision) ? data : undefined;
  const headersAgree =
    revision === modernRevision &&
    headers['mcp-method'] === data.method &&
    headers['mcp-name'] === data.params.name;
  return headersAgree && !tool.mirrorsArguments ? data : undefined;
}

export function plainReply({ id, params }: PlainCall, exported: Export, result: CallReply): object {
  if (!params._meta) return { jsonrpc: '2.0', id, result };
  const _meta = { ...result._meta, [SERVER_INFO_META_KEY]: serverInfo(exported) };
  return { jsonrpc: '2.0', id, result: { resultType: 'complete', ...result, _meta } };
}
