import { isJsonObject } from '#contracts';
import { parseJson } from '#mcp';
import { ModelFailure } from '../../models/model-failure.ts';
import type { ModelEndpoint, ModelRequest } from '../../models/model-request.ts';

/** Ollama drops the start of a prompt that is too long, and says nothing. Its chunks carry this. */
export const ollamaFingerprint = 'fp_ollama';

const defaultWindow = 4096;

export function mayBeTruncated({ lessons }: ModelEndpoint, { tokens }: ModelRequest): boolean {
  return tokens > (lessons.window ?? 0);
}

/** The window that the model is loaded with. A proxy in front may not pass the question on. */
async function loadedWindow(
  { model, http, lessons }: ModelEndpoint,
  url: URL,
  options: { headers: Record<string, string>; signal: AbortSignal },
): Promise<number> {
  const list = await http
    .request(new URL('../../api/ps', url), { ...options, idleTimeoutMs: 5000 })
    .then(async (response) => parseJson(await response.text()))
    .catch(() => undefined);
  const loaded = (isJsonObject(list) && Array.isArray(list.models) ? list.models : [])
    .filter(isJsonObject)
    .find(({ name }) => name === model.model || name === `${model.model}:latest`);
  const length = loaded?.context_length;
  if (typeof length === 'number' && length > 0) return length;
  return lessons.window ?? model.contextTokens ?? defaultWindow;
}

/**
 * The refusal that Ollama does not make itself. The first one only teaches the window. Each asks
 * for it again, since someone may have done what the last one advised.
 */
export async function truncation(
  endpoint: ModelEndpoint,
  url: URL,
  options: { headers: Record<string, string>; signal: AbortSignal },
): Promise<ModelFailure> {
  const window = await loadedWindow(endpoint, url, options);
  const what = `cannot hold this much: Ollama gives it ${window} tokens. Send a shorter message, or raise OLLAMA_CONTEXT_LENGTH.`;
  const objection = { status: 413, reason: `context length is ${window}`, teaches: { window } };
  return new ModelFailure(endpoint, 'too_large', what, { objection });
}
