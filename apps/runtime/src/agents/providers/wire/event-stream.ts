import { createParser } from 'eventsource-parser';
import { GangwayError } from '#contracts';
import type { EgressResponse } from '#egress';
import { interruption, ModelFailure, refusal, silence } from '../../models/model-failure.ts';
import type { ModelEndpoint, ModelRequest } from '../../models/model-request.ts';
import { withFiles } from './request-body.ts';

interface Post extends Pick<ModelRequest, 'files' | 'signal'> {
  url: URL;
  headers: Record<string, string>;
  body: Buffer[];
}

/** Takes the data of one event, and returns whether it was the last. */
type OnData = (data: string) => boolean;

/** The path of a `base_url`, ready for an API's own path to be added. */
export function basePath({ pathname }: URL): string {
  return pathname.endsWith('/') ? pathname.slice(0, -1) : pathname;
}

function unreadable(endpoint: ModelEndpoint): ModelFailure {
  const what = `did not answer with a stream in the ${endpoint.model.provider} format. An admin must check its provider and base_url.`;
  return new ModelFailure(endpoint, 'config_error', what);
}

async function post(endpoint: ModelEndpoint, request: Post): Promise<EgressResponse> {
  const { http, lease, silenceMs } = endpoint;
  const { url, signal } = request;
  const body = withFiles(request.body, request.files);
  const headers: Post['headers'] = { 'content-type': 'application/json', ...request.headers };
  for (const [name, value] of Object.entries(lease.headers)) headers[name.toLowerCase()] = value;
  const deadline = Date.now() + silenceMs;
  try {
    const idleTimeoutMs = silenceMs + 1000;
    const response = await http.request(url, {
      method: 'POST',
      headers,
      body,
      signal,
      idleTimeoutMs,
    });
    if (response.status < 300) return response;
    throw refusal(endpoint, response.status, await response.text(), (name) =>
      response.header(name),
    );
  } catch (error) {
    throw Date.now() >= deadline ? silence(endpoint) : interruption(endpoint, error);
  }
}

/** This runs for every token, so it is plain callbacks: no promise, iterator or web stream. */
function readEvents(
  endpoint: ModelEndpoint,
  response: EgressResponse,
  onData: OnData,
): Promise<void> {
  return new Promise((resolve, reject) => {
    const { body } = response;
    let events = 0;
    let settled = false;
    const settle = (error?: GangwayError): void => {
      if (settled) return;
      settled = true;
      clearTimeout(timer);
      if (error) body.destroy();
      else response.discard();
      return error ? reject(error) : resolve();
    };
    // Only an event counts as a sign of life: gateways send comments while their upstream hangs.
    const timer = setTimeout(() => settle(silence(endpoint)), endpoint.silenceMs);
    const parser = createParser({
      onEvent: ({ data }) => {
        if (settled || !data) return;
        events++;
        timer.refresh();
        if (onData(data)) settle();
      },
    });
    const feed = (text: string): void => {
      try {
        parser.feed(text);
      } catch (error) {
        // A parser's own message would quote the text, so it is not kept.
        settle(error instanceof GangwayError ? error : unreadable(endpoint));
      }
    };
    if (body.errored) return settle(interruption(endpoint, body.errored));
    body
      .setEncoding('utf8')
      .on('data', feed)
      .on('error', (error) => settle(interruption(endpoint, error)))
      .on('end', () => {
        const isStream = events > 0 || response.header('content-type')?.includes('event-stream');
        settle(isStream ? undefined : unreadable(endpoint));
      });
  });
}

/** Posts a request, and hands over each server-sent event until the last or the stream's end. */
export function postForEvents(
  endpoint: ModelEndpoint,
  request: Post,
  onData: OnData,
): Promise<void> {
  return post(endpoint, request).then((response) => readEvents(endpoint, response, onData));
}
