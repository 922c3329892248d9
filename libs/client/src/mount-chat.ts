import { isJsonObject, type JsonObject, maxContextBytes } from '#contracts';
import { encode } from './encode.ts';
import type { TokenSource } from './token-cache.ts';
import type { ChatEvent, ChatTheme, FrameMessage, HostMessage } from './frame-messages.ts';

export interface MountOptions {
  /** The control plane's URL. */
  url: string;
  org: string;
  project: string;
  /** The element that the chat fills, or a selector for it. */
  target: Element | string;
  /** Asks the host's own backend for a token. Called again before each token expires. */
  getToken: TokenSource;
  /** The agent that a new conversation starts with. */
  agent?: string;
  theme?: ChatTheme;
  /** What the page shows, for the model: up to 16 KiB of JSON. */
  context?: JsonObject;
}

export interface MountedChat {
  setTheme(theme: ChatTheme): void;
  /** Goes with each message from now on. */
  setContext(context?: JsonObject): void;
  newChat(): void;
  /** Gives the function that ends the listening. */
  on<Type extends ChatEvent['type']>(
    type: Type,
    listener: (event: Extract<ChatEvent, { type: Type }>) => void,
  ): () => void;
  /** Call it when the user signs out: the frame holds their token. */
  unmount(): void;
}

/** The frame's script is still downloading for a moment after its page has loaded. */
const startMs = 4000;

function contextText(context: JsonObject | undefined): string | undefined {
  if (context === undefined) return undefined;
  const text = JSON.stringify(context);
  if (isJsonObject(context) && new Blob([text]).size <= maxContextBytes) return text;
  throw new Error(`Gangway: context must be a JSON object of up to ${maxContextBytes / 1024} KiB.`);
}

/** A browser shows a frame that it has refused as a grey box, and tells the page nothing. */
function notLoadedHint(project: string): HTMLElement {
  return Object.assign(document.createElement('p'), {
    role: 'alert',
    textContent: `The assistant has not loaded. If this is your site, check that the Gangway project "${project}" exists and lists ${location.origin} under embed_origins.`,
  });
}

/** Puts the chat in a frame. Tokens reach it by `postMessage` to its exact origin, never in a URL. */
export function mountChat({
  url,
  org,
  project,
  target,
  getToken,
  agent,
  theme = {},
  context,
}: MountOptions): MountedChat {
  const parent = typeof target === 'string' ? document.querySelector(target) : target;
  if (!parent) throw new Error(`Gangway: no element matches the target ${String(target)}.`);

  let shown = contextText(context);

  const src = new URL(encode`/embed?org=${org}&project=${project}`, url);
  const frame = Object.assign(document.createElement('iframe'), {
    src: src.href,
    title: 'Assistant',
    allow: 'clipboard-write',
  });
  frame.style.cssText = 'display:block;width:100%;height:100%;min-height:24rem;border:0';
  let started = false;
  const post = (message: HostMessage): void =>
    started ? frame.contentWindow?.postMessage(message, src.origin) : undefined;

  // The open conversation outlasts a reload. It is kept here, as a cross-site frame may have no storage.
  const pathKey = `gangway:${org}/${project}`;

  const events = new EventTarget();
  const emit = (detail: ChatEvent): void =>
    void events.dispatchEvent(new CustomEvent(detail.type, { detail }));

  const hint = notLoadedHint(project);
  frame.addEventListener('load', () => setTimeout(() => started || frame.before(hint), startMs));

  async function onMessage({ source, origin, data }: MessageEvent<FrameMessage>): Promise<void> {
    if (source !== frame.contentWindow || origin !== src.origin) return;
    switch (data.type) {
      case 'gangway:ready':
        started = true;
        hint.remove();
        post({
          type: 'gangway:start',
          context: shown,
          theme,
          agent,
          path: sessionStorage.getItem(pathKey) ?? '/',
        });
        return emit({ type: 'ready' });
      case 'gangway:event':
        return emit(data.event);
      case 'gangway:navigated':
        return sessionStorage.setItem(pathKey, data.path);
      case 'gangway:token-wanted':
        try {
          post({ type: 'gangway:token', token: await getToken() });
        } catch (error) {
          post({ type: 'gangway:token-failed' });
          reportError(error);
        }
    }
  }

  addEventListener('message', onMessage);
  parent.append(frame);
  return {
    setTheme(next) {
      theme = next;
      post({ type: 'gangway:theme', theme });
    },
    setContext(next) {
      shown = contextText(next);
      post({ type: 'gangway:context', context: shown });
    },
    newChat() {
      sessionStorage.removeItem(pathKey);
      post({ type: 'gangway:new-chat' });
    },
    on(type, listener) {
      const call = (event: Event): void => listener((event as CustomEvent).detail);
      events.addEventListener(type, call);
      return () => events.removeEventListener(type, call);
    },
    unmount() {
      hint.remove();
      removeEventListener('message', onMessage);
      frame.remove();
    },
  };
}
