import {
  type ExactNumber,
  type GiveWay,
  isJsonObject,
  isNumber,
  type JsonObject,
  readJsonPausing,
} from '#contracts';
import { cleanText, numeric, parseJson } from '#mcp';
import type { Secrets } from '../../common/secrets.ts';

export interface RpcError {
  code: number;
  message: string;
  data?: unknown;
}

type Id = string | number | ExactNumber;

export type Answer = { id?: Id } & ({ result: unknown } | { error: RpcError });
export type Message = Answer | { id?: Id; method: string; params: JsonObject };

/** The closing quote is optional so that an unterminated string is scanned only once. */
const stringOrNonFinite = /"[^"\\]*(?:\\.[^"\\]*)*"?|-?Infinity|NaN/gs;

/** Python's `json.dumps` writes `NaN` and `Infinity`, which JSON lacks. */
function withoutNonFinite(text: string): string {
  return text.replace(stringOrNonFinite, (token) => (token[0] === '"' ? token : 'null'));
}

function rpcError(error: unknown): RpcError {
  const { code, message, data } = isJsonObject(error) ? error : { message: error };
  return {
    code: Number.isSafeInteger(numeric(code)) ? numeric(code) : -32603,
    message: cleanText(message, 4000) ?? 'The server gave no reason',
    data,
  };
}

/** A server that writes every member of its struct sends an empty result beside a real error. */
function onlyErrorSpeaks({ result, error }: JsonObject): boolean {
  if (!isJsonObject(error) || !(error.code || error.message)) return false;
  return isJsonObject(result) && Object.values(result).every((member) => !member);
}

function message(value: unknown): Message[] {
  if (!isJsonObject(value)) return [];
  const id = typeof value.id === 'string' || isNumber(value.id) ? value.id : undefined;
  const enveloped = 'jsonrpc' in value || 'id' in value;
  if (value.result != null && !onlyErrorSpeaks(value)) return [{ id, result: value.result }];
  // A bare `{"error": ...}` is some web framework's, and says nothing of whether MCP is spoken.
  if (value.error != null && enveloped) return [{ id, error: rpcError(value.error) }];
  if (typeof value.method === 'string' && value.method) {
    return [{ id, method: value.method, params: isJsonObject(value.params) ? value.params : {} }];
  }
  return 'result' in value && enveloped ? [{ id, result: {} }] : [];
}

/** The messages in a body or an event: one or a batch, with or without `jsonrpc` and null members. */
export function parseMessages(text: string, secrets: Secrets): Message[] {
  return messagesIn(parseJson(text) ?? parseJson(withoutNonFinite(text)), secrets);
}

/** As `parseMessages`, with pauses. */
export async function parseLongMessages(
  text: string,
  secrets: Secrets,
  pause: GiveWay,
): Promise<Message[]> {
  const parse = (json: string): Promise<unknown> =>
    readJsonPausing(json, pause).catch(() => undefined);
  const messages = messagesIn(
    (await parse(text)) ?? (await parse(withoutNonFinite(text))),
    secrets,
  );
  await pause()?.catch(() => undefined);
  return messages;
}

function messagesIn(value: unknown, secrets: Secrets): Message[] {
  // Before anything is cut short, which could leave half of a secret.
  secrets.hideIn(value);
  return Array.isArray(value) ? value.flatMap(message) : message(value);
}

/** Whether a result is the final one. Before revision 2026-07-28, all were. */
export function isComplete({ resultType }: JsonObject): boolean {
  return !resultType || resultType === 'complete';
}
