import { isJsonObject, type JsonObject } from '#contracts';
import { flag } from '#mcp';
import type { Endpoint } from '../../common/driver.ts';
import type { ListenEnd, Listener, ResourceListener } from '../../common/listings.ts';
import { diagnose } from '../wire/diagnosis.ts';
import { type Exchange, toolsChanged } from '../wire/exchange.ts';
import { Rejection, withinConnectTimeout } from '../wire/faults.ts';
import { Session } from '../wire/session.ts';

async function subscribe(
  session: Session,
  exchange: Exchange,
  listener: ResourceListener,
  uri?: string,
): Promise<ListenEnd> {
  const declined = new AbortController();
  const subscription: Exchange = {
    ...exchange,
    signal: AbortSignal.any([exchange.signal, declined.signal]),
    onNotification: (method, params) => {
      exchange.onNotification?.(method, params);
      if (method !== 'notifications/subscriptions/acknowledged') return;
      const { notifications } = params;
      const taken: JsonObject = isJsonObject(notifications) ? notifications : {};
      if (uri ? [taken.resourceSubscriptions].flat().includes(uri) : flag(taken.toolsListChanged))
        listener.onOpen();
      else declined.abort();
    },
  };
  const params = {
    notifications: uri ? { resourceSubscriptions: [uri] } : { toolsListChanged: true },
  };
  await session.request('subscriptions/listen', params, subscription).catch((fault) => {
    if (!declined.signal.aborted) throw fault;
  });
  return declined.signal.aborted
    ? {
        type: 'declined',
        reason: `The server took the subscription, but not for changes of ${uri ?? 'tools'}.`,
      }
    : { type: 'closed' };
}

export function listen(endpoint: Endpoint, listener: Listener): Promise<ListenEnd> {
  const { signal } = listener;
  const [onOpen, onChanged] = [
    (): void => listener.onOpen(),
    (): void => listener.onToolsChanged(),
  ];
  return watch(endpoint, undefined, { signal, onOpen, onChanged });
}

/** Holds one stream open for changes of a resource, or else of the server's tools. It never throws. */
export async function watch(
  endpoint: Endpoint,
  uri: string | undefined,
  listener: ResourceListener,
): Promise<ListenEnd> {
  const { signal } = listener;
  const notice = uri ? 'notifications/resources/updated' : toolsChanged;
  const exchange: Exchange = {
    endpoint,
    signal,
    endless: true,
    onNotification: (method) => method === notice && listener.onChanged(),
  };
  let session: Session | undefined;
  try {
    const open = (deadline: AbortSignal): Promise<Session> => Session.open(endpoint, deadline);
    session = await withinConnectTimeout(endpoint.connectTimeoutMs, open, signal);
    if (!uri && !session.announcesChanges) {
      return { type: 'declined', reason: 'The server does not announce changes of its tools.' };
    }
    if (session.channel.modern) return await subscribe(session, exchange, listener, uri);
    const { ended } = await session.channel.openStream(exchange);
    if (uri) await session.request('resources/subscribe', { uri }, exchange);
    listener.onOpen();
    await ended;
    return { type: 'closed' };
  } catch (fault) {
    if (signal.aborted) return { type: 'closed' };
    const busy = fault instanceof Rejection && (fault.passing || fault.rpc?.code === -32603);
    if (session && fault instanceof Rejection && fault.status !== 401 && !busy) {
      return { type: 'declined', reason: `The server offers no stream (HTTP ${fault.status}).` };
    }
    return { type: 'failed', failure: diagnose(fault, 'handshake', endpoint.url) };
  } finally {
    void session?.close(endpoint);
  }
}
