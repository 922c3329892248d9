import { isJsonObject } from '#contracts';
import { flag } from '#mcp';
import type { Endpoint } from '../../common/driver.ts';
import type { ListenEnd, Listener } from '../../common/listings.ts';
import { diagnose } from '../wire/diagnosis.ts';
import { type Exchange, toolsChanged } from '../wire/exchange.ts';
import { Rejection, withinConnectTimeout } from '../wire/faults.ts';
import { Session } from '../wire/session.ts';

async function subscribe(
  session: Session,
  exchange: Exchange,
  listener: Listener,
): Promise<ListenEnd> {
  const declined = new AbortController();
  const subscription: Exchange = {
    ...exchange,
    signal: AbortSignal.any([exchange.signal, declined.signal]),
    onNotification: (method, params) => {
      exchange.onNotification?.(method, params);
      if (method !== 'notifications/subscriptions/acknowledged') return;
      const { notifications } = params;
      if (isJsonObject(notifications) && flag(notifications.toolsListChanged)) listener.onOpen();
      else declined.abort();
    },
  };
  const params = { notifications: { toolsListChanged: true } };
  await session.request('subscriptions/listen', params, subscription).catch((fault) => {
    if (!declined.signal.aborted) throw fault;
  });
  return declined.signal.aborted
    ? {
        type: 'declined',
        reason: 'The server took the subscription, but not for changes of tools.',
      }
    : { type: 'closed' };
}

/** Holds one stream open for changes of a server's tools, until it ends. It never throws. */
export async function listen(endpoint: Endpoint, listener: Listener): Promise<ListenEnd> {
  const { signal } = listener;
  const exchange: Exchange = {
    endpoint,
    signal,
    endless: true,
    onNotification: (method) => method === toolsChanged && listener.onToolsChanged(),
  };
  let session: Session | undefined;
  try {
    const open = (deadline: AbortSignal): Promise<Session> => Session.open(endpoint, deadline);
    session = await withinConnectTimeout(endpoint.connectTimeoutMs, open, signal);
    if (!session.announcesChanges) {
      return { type: 'declined', reason: 'The server does not announce changes of its tools.' };
    }
    if (session.channel.modern) return await subscribe(session, exchange, listener);
    const { ended } = await session.channel.openStream(exchange);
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
