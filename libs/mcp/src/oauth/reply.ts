import { GangwayError, isJsonObject, type JsonObject } from '#contracts';
import type { EgressClient, EgressRequest } from '#egress';

export interface Reply {
  status: number;
  ok: boolean;
  /** Empty unless the body is a JSON object or a form. */
  fields: JsonObject;
  /** Whether the status says "try later", whatever the body says. */
  temporary: boolean;
  retryAfterMs?: number;
}

const stepDeadlineMs = 10_000;
const maxBytes = 256 * 1024;

/** Providers mislabel both forms, so the body decides. Trimming drops a byte-order mark too. */
function fieldsOf(body: string): JsonObject {
  if (/^\w+=/.test(body)) return Object.fromEntries(new URLSearchParams(body.trim()));
  try {
    const value: unknown = JSON.parse(body.trim());
    return isJsonObject(value) ? value : {};
  } catch {
    return {};
  }
}

export function isTemporary(status: number): boolean {
  return status >= 500 || status === 429 || status === 408;
}

/** Runs one step against a deadline, and names the host if it stalls. */
export async function inTime<T>(
  url: string,
  step: (signal: AbortSignal) => Promise<T>,
  signal = AbortSignal.timeout(stepDeadlineMs),
): Promise<T> {
  try {
    return await step(signal);
  } catch (cause) {
    if (!signal.aborted) throw cause;
    throw new GangwayError('unreachable', `${new URL(url).host} did not answer in time.`, {
      cause,
    });
  }
}

/** Every OAuth request goes through here, and so has a deadline, a size cap and the egress policy. */
export function ask(http: EgressClient, url: string, request: EgressRequest = {}): Promise<Reply> {
  const headers = { accept: 'application/json', ...request.headers };
  const step = async (signal: AbortSignal): Promise<Reply> => {
    const response = await http.request(url, { ...request, headers, signal, maxBytes });
    const { status } = response;
    return {
      status,
      ok: status >= 200 && status < 300,
      fields: fieldsOf(await response.text()),
      temporary: isTemporary(status),
      retryAfterMs: Number(response.header('retry-after')) * 1000 || undefined,
    };
  };
  return inTime(url, step, request.signal);
}

/** Null, an empty string and a value of another type all count as absent. */
export function textOf(value: unknown): string | undefined {
  return typeof value === 'string' && value ? value : undefined;
}

export function listOf(value: unknown): string[] {
  return Array.isArray(value) ? value.filter((item) => textOf(item)) : [];
}

/** The well-formed scopes of a list or a string (RFC 6749, section 3.3). Some separate by commas. */
export function scopesOf(value: unknown): string[] {
  const scopes = textOf(value)?.split(/[ ,]+/) ?? listOf(value);
  return scopes.filter((scope) => /^[!#-[\]-~]+$/.test(scope));
}

/** A provider's words, made safe to store and to show on one line. */
export function printable(text: string): string {
  return text
    .slice(0, 300)
    .replace(/\p{C}+/gu, ' ')
    .trim();
}

/** An OAuth error as a phrase. Providers echo what they were sent, so secrets are taken out. */
export function describeError(fields: JsonObject, secrets: string[] = []): string | undefined {
  const said = [fields.error, fields.error_description].filter(textOf).join(': ');
  return (
    printable(secrets.reduce((text, secret) => text.replaceAll(secret, '…'), said)) || undefined
  );
}
