import { GangwayError } from '#contracts';
import { type EgressResponse, neverSent } from '#egress';
import { type CallAttempt, type ToolCall, unknownAttempt } from '../../common/calls.ts';
import type { Endpoint } from '../../common/driver.ts';
import { Secrets } from '../../common/secrets.ts';
import { isReadOnly, type RequestPlan } from '../plan/plan.ts';
import { resultOf } from './reply.ts';
import { buildRequest, type HttpRequest } from './request.ts';

const maxRedirects = 3;
const redirects = [301, 302, 303, 307, 308];

/** By a lease's own list, which lasts as long as the lease. */
const secretsByLease = new WeakMap<object, Secrets>();

function secretsOf({ secrets: list = [] }: Endpoint): Secrets {
  let secrets = secretsByLease.get(list);
  if (!secrets) {
    secretsByLease.set(list, (secrets = new Secrets()));
    secrets.add(list);
  }
  return secrets;
}

/** A read follows redirects within its origin. Any other redirect is the answer. */
async function send(
  { http }: Endpoint,
  { url, ...request }: HttpRequest,
  signal: AbortSignal,
): Promise<EgressResponse> {
  for (let hops = 0, at = url; ; hops++) {
    const response = await http.request(at, {
      ...request,
      signal,
      maxRedirects: 0,
      idleTimeoutMs: 0,
    });
    const follows = redirects.includes(response.status) && isReadOnly(request.method);
    const location = follows && hops < maxRedirects && response.header('location');
    const next = location ? URL.parse(location, at) : null;
    if (next?.origin !== url.origin) return response;
    response.discard();
    at = next;
  }
}

/** Most APIs answer 403 for one thing that is out of bounds, and say why. No new token mends that. */
function refusalIn(response: EgressResponse, secrets: Secrets): CallAttempt | undefined {
  const { status } = response;
  if (status !== 401 && status !== 403) return undefined;
  const challenge = response.header('www-authenticate');
  if (status === 403 && !challenge?.includes('insufficient_scope')) return undefined;
  response.discard();
  return { type: 'refused', status, challenge: challenge && secrets.hideInText(challenge) };
}

function notRun(fault: unknown): CallAttempt {
  const error =
    fault instanceof GangwayError
      ? fault
      : new GangwayError('invalid_request', 'The arguments cannot be written as a request.', {
          cause: fault,
        });
  return { type: 'not_run', error };
}

/** Sends one operation's request, once. */
export async function callOperation(endpoint: Endpoint, call: ToolCall): Promise<CallAttempt> {
  const { definition, signal, timeoutMs } = call;
  if (signal?.aborted) return { type: 'cancelled', sent: false };
  let request: HttpRequest;
  try {
    const headers = call.headers ? { ...call.headers, ...endpoint.headers } : endpoint.headers;
    const plan = definition.request as RequestPlan;
    request = buildRequest(plan, call.arguments, { url: endpoint.url, headers });
  } catch (fault) {
    return notRun(fault);
  }

  const secrets = secretsOf(endpoint);
  const ended = new AbortController();
  const stop = (): void => ended.abort(signal?.reason);
  const timer = setTimeout(
    () => ended.abort(new Error(`there was no answer within ${timeoutMs / 1000} s (timeout)`)),
    timeoutMs,
  );
  signal?.addEventListener('abort', stop);
  try {
    const response = await send(endpoint, request, ended.signal);
    return (
      refusalIn(response, secrets) ?? {
        type: 'result',
        result: await resultOf(request, response, secrets, endpoint.pause),
      }
    );
  } catch (fault) {
    if (signal?.aborted) return { type: 'cancelled', sent: true };
    if (neverSent(fault)) return notRun(fault);
    return unknownAttempt(secrets.hideInText((fault as Error).message), fault);
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener('abort', stop);
  }
}
