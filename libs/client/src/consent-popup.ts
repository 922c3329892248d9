import type { ConsentMessage, ConsentStatus, ConsentTicket } from '#contracts';
import { isPassing } from './http.ts';

const pollMs = 1000;
const longestWaitMs = 20 * 60_000;

const messages = {
  blocked: 'Your browser blocked the sign-in window. Allow pop-ups for this site, then try again.',
  isolated:
    'The sign-in window lost contact with this page. If you did not close it, the site sends "Cross-Origin-Opener-Policy: same-origin", and its developer needs to use "same-origin-allow-popups".',
  closed: 'The sign-in window was closed. Try again when you are ready.',
  expired: 'The sign-in took too long. Try again.',
  failed: 'The sign-in did not succeed. Try again.',
};

export class ConnectError extends Error {
  override readonly name = 'ConnectError';
  readonly reason: keyof typeof messages;

  constructor(reason: keyof typeof messages, message: string = messages[reason]) {
    super(message);
    this.reason = reason;
  }
}

export interface ConsentSteps {
  getTicket(): Promise<ConsentTicket>;
  getStatus(consentId: string): Promise<ConsentStatus | undefined>;
  /** In Gangway's own frame: the origin of the page around it. */
  hostOrigin?: string;
  signal?: AbortSignal;
  /** The person is back, and the window is closed or cut off. The attempt can still succeed. */
  onWindowGone?(): void;
}

/**
 * Takes the user through consent in a popup, and resolves when the server holds the grant.
 * Call it straight from a click: browsers block a popup that opens after an `await`.
 */
export async function consentInPopup({
  getTicket,
  getStatus,
  hostOrigin,
  signal,
  onWindowGone,
}: ConsentSteps): Promise<void> {
  const popup = openPopup();
  const listening = new AbortController();
  try {
    const { ticket, popupUrl, consentId } = await getTicket();
    signal?.throwIfAborted();
    if (popup.closed) throw new ConnectError('closed');
    const message = { type: 'gangway:consent-ticket', ticket, hostOrigin } as const;
    const handover = handOver(popup, popupUrl, message, listening.signal);

    for (const deadline = Date.now() + longestWaitMs; Date.now() < deadline;) {
      await new Promise((resolve) => setTimeout(resolve, pollMs));
      signal?.throwIfAborted();
      // After the handover `closed` means nothing: a provider's own opener policy sets it too.
      if (!handover.done && popup.closed) throw new ConnectError('isolated');
      const wasClosed = popup.closed;
      const status = await getStatus(consentId).catch(unlessPassing);
      if (status?.state === 'connected') return;
      if (status && status.state !== 'pending')
        throw new ConnectError(status.state, status.message);
      if (wasClosed && document.hasFocus()) onWindowGone?.();
    }
    throw new ConnectError('expired');
  } finally {
    popup.close();
    listening.abort();
  }
}

function unlessPassing(error: unknown): undefined {
  if (!isPassing(error)) throw error;
}

function openPopup(): Window {
  const [width, height] = [520, 720];
  const left = screenX + (outerWidth - width) / 2;
  const top = screenY + (outerHeight - height) / 2;
  const hadClick = navigator.userActivation.isActive;
  const popup = open(
    'about:blank',
    '_blank',
    `width=${width},height=${height},left=${left},top=${top}`,
  );
  if (popup) return popup;
  // A frame in an isolated page gets no handle to a window that did open, which used up the click.
  throw new ConnectError(hadClick && !navigator.userActivation.isActive ? 'isolated' : 'blocked');
}

/** Sends the popup to the consent page, and gives the ticket to that window and origin alone. */
function handOver(
  popup: Window,
  popupUrl: string,
  message: ConsentMessage,
  signal: AbortSignal,
): { done: boolean } {
  const { origin } = new URL(popupUrl);
  const handover = { done: false };
  addEventListener(
    'message',
    (event: MessageEvent<ConsentMessage | null>) => {
      if (event.source !== popup || event.origin !== origin) return;
      if (event.data?.type !== 'gangway:consent-ready') return;
      popup.postMessage(message, origin);
      handover.done = true;
    },
    { signal },
  );
  popup.location.replace(popupUrl);
  return handover;
}
