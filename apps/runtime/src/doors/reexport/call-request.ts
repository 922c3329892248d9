import type { IncomingHttpHeaders } from 'node:http';
import {
  CLIENT_CAPABILITIES_META_KEY,
  CLIENT_INFO_META_KEY,
  LOG_LEVEL_META_KEY,
  PROTOCOL_VERSION_META_KEY,
} from '@modelcontextprotocol/server';
import { z } from 'zod';
import { type ExactNumber, isExactNumber, isJsonObject, type JsonObject } from '#contracts';
import type { LogLevel } from '#drivers';
import type { Export } from './exports.ts';

const modernRevision = '2026-07-28';
const legacyRevisions: unknown[] = [undefined, '2025-03-26', '2025-06-18', '2025-11-25'];

/** The requests about resources and prompts, by the capability that a server declares for them. */
export const offeringMethods = {
  resources: [
    'resources/list',
    'resources/templates/list',
    'resources/read',
    'resources/subscribe',
    'resources/unsubscribe',
  ],
  prompts: ['prompts/list', 'prompts/get'],
  completions: ['completion/complete'],
} as const;

export type OfferingMethod = (typeof offeringMethods)[keyof typeof offeringMethods][number];

const passedOn = new Set<unknown>(['tools/call', ...Object.values(offeringMethods).flat()]);

/** Whether a request is for a connector's server to answer. */
export function isPassedOn(method: unknown): boolean {
  return passedOn.has(method);
}

/** A valid request that is passed on, as it was sent. Only a list may lack `params`. */
export interface CallRequest {
  id: unknown;
  method: 'tools/call' | OfferingMethod;
  params?: {
    name?: string;
    uri?: string;
    arguments?: JsonObject;
    requestState?: unknown;
    inputResponses?: JsonObject;
    _meta?: {
      progressToken?: unknown;
      [PROTOCOL_VERSION_META_KEY]?: string;
      [CLIENT_CAPABILITIES_META_KEY]?: JsonObject;
      [LOG_LEVEL_META_KEY]?: LogLevel;
    };
  };
}

const object = z.custom<JsonObject>(isJsonObject);
const id = z.union([z.string(), z.int(), z.custom<ExactNumber>(isExactNumber)]);
const legacyMeta = z.strictObject({ progressToken: id.optional() });
const usualCall = z.strictObject({
  jsonrpc: z.literal('2.0'),
  id,
  method: z.literal('tools/call'),
  params: z.strictObject({
    name: z.string(),
    arguments: object.optional(),
    _meta: legacyMeta
      .extend({
        [PROTOCOL_VERSION_META_KEY]: z.literal(modernRevision),
        [CLIENT_CAPABILITIES_META_KEY]: object,
        [CLIENT_INFO_META_KEY]: z.object({ name: z.string(), version: z.string() }).optional(),
      })
      .or(legacyMeta)
      .optional(),
  }),
});

export const listenRequest = z.object({
  params: z.object({ notifications: z.object({ resourceSubscriptions: z.array(z.string()) }) }),
});

/** Whether the client speaks 2026-07-28. */
export function isModern({ params }: CallRequest): boolean {
  return params?._meta?.[PROTOCOL_VERSION_META_KEY] !== undefined;
}

/**
 * The SDK's check of a request costs several times what the call does, so a call of the usual shape
 * is spared it. Every protocol error is still the SDK's to find and to word.
 */
export function isPlainlyValid(
  body: unknown,
  headers: IncomingHttpHeaders,
  { tools }: Export,
): boolean {
  const { data } = usualCall.safeParse(body);
  const tool = data && tools.get(data.params.name);
  if (!tool) return false;
  const revision = headers['mcp-protocol-version'];
  if (!isModern(data)) return legacyRevisions.includes(revision);
  return (
    revision === modernRevision &&
    headers['mcp-method'] === data.method &&
    headers['mcp-name'] === data.params.name &&
    !tool.mirrorsArguments
  );
}
