import { createParser } from 'eventsource-parser';
import { neverSent } from '#egress';
import type { Endpoint } from '../../common/driver.ts';
import type { ListingFailure } from '../../common/listings.ts';
import { Rejection } from '../wire/faults.ts';

const patienceMs = 2000;
const maxBytes = 16 * 1024;
/** A missing credential, a rate limit or a gateway's outage would meet any other request too. */
const inconclusive = [401, 403, 429, 502, 503, 504];

async function announcesEndpoint(endpoint: Endpoint, stop?: AbortSignal): Promise<boolean> {
  const { http, url, headers, connectTimeoutMs } = endpoint;
  const deadline = AbortSignal.timeout(Math.min(connectTimeoutMs, patienceMs));
  const { body } = await http.request(url, {
    headers: { ...headers, accept: 'text/event-stream' },
    signal: stop ? AbortSignal.any([stop, deadline]) : deadline,
    maxBytes,
  });
  let found = false;
  const parser = createParser({ onEvent: ({ event }) => (found ||= event === 'endpoint') });
  for await (const chunk of body) {
    parser.feed(String(chunk));
    if (found) break;
  }
  return found;
}

/**
 * A server on the HTTP+SSE transport of revision 2024-11-05 answers a POST in any way, or not at all.
 * What marks it is the `endpoint` event with which it answers a GET.
 */
export async function oldTransport(
  fault: unknown,
  endpoint: Endpoint,
  stop?: AbortSignal,
): Promise<ListingFailure | undefined> {
  if (neverSent(fault) || (fault instanceof Rejection && inconclusive.includes(fault.status)))
    return undefined;
  if (!(await announcesEndpoint(endpoint, stop).catch(() => false))) return undefined;
  return {
    code: 'config_error',
    step: 'handshake',
    message: `${new URL(endpoint.url).host} speaks the old HTTP+SSE transport at this URL. Use its Streamable HTTP endpoint, which often ends in /mcp, or run it behind a bridge.`,
  };
}
