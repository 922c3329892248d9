import { isJsonObject, type JsonObject } from '#contracts';
import { cleanText, numeric, parseJson } from '../values.ts';

export interface RpcError {
  code: number;
  message: string;
  data?: unknown;
}

type Id = string | number;

export type Answer = { id?: Id } & ({ result: unknown } | { error: RpcError });
export type Message = Answer | { id?: Id; method: string; params: JsonObject };

/** The closing quote is optional so that an unterminated string is scanned only once. */
const stringOrNonFinite = /"[^"\\]*(?:\\.[^"\\]*)*"?|-?Infinity|NaN/gs;

/** Python's `json.dumps` writes `NaN` and `Infinity`, which JSON lacks. */
function parseWithNonFinite(text: string): unknown {
  return parseJson(text.replace(stringOrNonFinite, (token) => (token[0] === '"' ? token : 'null')));
}

function rpcError(error: unknown): RpcError {
  const { code, message, data } = isJsonObject(error) ? error : { message: error };
  return {
    code: Number.isSafeInteger(numeric(code)) ? numeric(code) : -32603,
    message: cleanText(message, 4000) ?? 'The server gave no reason',
    data,
  };
}

function message(value: unknown): Message[] {
  if (!isJsonObject(value)) return [];
  const id = typeof value.id === 'string' || typeof value.id === 'number' ? value.id : undefined;
  const enveloped = 'jsonrpc' in value || 'id' in value;
  if (value.result != null) return [{ id, result: value.result }];
  // A bare `{"error": ...}` is some web framework's, and says nothing of whether MCP is spoken.
  if (value.error != null && enveloped) return [{ id, error: rpcError(value.error) }];
  if ('result' in value && enveloped) return [{ id, result: {} }];
  if (typeof value.method !== 'string') return [];
  return [{ id, method: value.method, params: isJsonObject(value.params) ? value.params : {} }];
}

/** The messages in a body or an event: one or a batch, with or without `jsonrpc` and null members. */
export function parseMessages(text: string): Message[] {
  const value = parseJson(text) ?? parseWithNonFinite(text);
  return Array.isArray(value) ? value.flatMap(message) : message(value);
}
