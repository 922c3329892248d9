import { isJsonObject } from '#contracts';
import type { ModelLease } from '#contracts/internal';
import { parseJson } from '#mcp';

/** Where providers and gateways put a reason. OpenRouter's upstream speaks in `metadata.raw`. */
const messageKeys = ['error', 'message', 'Message', 'detail', 'msg', 'loc', 'metadata', 'raw'];
const codeKeys = ['code', 'type', 'param', 'innererror', 'n_ctx'];
const longestReason = 2000;

/** Only these keys are read, since others may repeat the request, and so a user's text. */
function textsIn(body: unknown, keys: string[], depth = 0): string[] {
  if (depth > 10) return [];
  if (typeof body === 'string') {
    const nested = parseJson(body);
    return typeof nested === 'object' ? textsIn(nested, keys, depth + 1) : [body];
  }
  if (Array.isArray(body))
    return body.slice(0, 8).flatMap((item) => textsIn(item, keys, depth + 1));
  if (!isJsonObject(body)) return [];
  return keys.flatMap((key) =>
    typeof body[key] === 'number' ? `${key}: ${body[key]}` : textsIn(body[key], keys, depth + 1),
  );
}

/** All that an error's body says of its cause. */
export function reasonIn(body: unknown): string {
  return textsIn(body, [...messageKeys, ...codeKeys])
    .map((text) => text.slice(0, longestReason))
    .join(' ')
    .slice(0, 2 * longestReason);
}

/** What the provider said, without any credential that it repeated, whole or half masked. */
export function quote(lease: ModelLease, body: unknown): string {
  const secrets = [lease.apiKey ?? '', ...Object.values(lease.headers)]
    .flatMap((value) => value.split(/\s+/))
    .filter((secret) => secret.length >= 4);
  const ends = secrets
    .filter((secret) => secret.length >= 12)
    .flatMap((secret) => [secret.slice(0, 7), secret.slice(-4)]);
  const said = textsIn(body, messageKeys).join(' ');
  const text = secrets
    .reduce((rest, secret) => rest.replaceAll(secret, '***'), said)
    .slice(0, longestReason)
    .split(/\s+/)
    .map((word) => (ends.some((end) => word.includes(end)) ? '***' : word))
    .join(' ')
    .trim();
  return text ? ` It said: ${text.slice(0, 400).toWellFormed()}` : '';
}

/** In whole seconds. Google gives the delay in the body, as a `RetryInfo` among its `details`. */
export function retryAfter(
  body: unknown,
  header: (name: string) => string | undefined,
): number | undefined {
  const stated = header('retry-after') ?? '';
  const [delay = ''] = textsIn(body, ['error', 'details', 'retryDelay']);
  const seconds = [
    parseFloat(header('retry-after-ms') ?? '') / 1000,
    stated ? Number(stated) : NaN,
    (Date.parse(stated) - Date.now()) / 1000,
    /^[\d.]+s$/.test(delay) ? parseFloat(delay) : NaN,
  ].find(Number.isFinite);
  return seconds === undefined ? undefined : Math.max(Math.ceil(seconds), 0);
}

const windowWords =
  /(?:context (?:length|window|size)(?: is| of)?(?: only)?|prompt length is|n_ctx|max_model_len|tokens allowed|limit of)[ :=(]{1,3}(\d[\d,]{2,10})|(?:>|with) (\d{3,9}) maximum/i;
const outputWords =
  /> (\d{3,7}), which is the max|(?:limit of|at most|less than or equal to|\[1, ?)\W{0,3}(\d{3,7})/i;

function numberBy(words: RegExp, reason: string): number | undefined {
  const [, first, second] = words.exec(reason) ?? [];
  return Number((first ?? second)?.replaceAll(',', '')) || undefined;
}

export function statedWindow(reason: string): number | undefined {
  return numberBy(windowWords, reason);
}

export function statedOutputLimit(reason: string): number | undefined {
  return numberBy(outputWords, reason);
}
