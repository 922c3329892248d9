import { encode } from './encode.ts';
import type { TokenSource } from './token-cache.ts';
import type { ChatTheme, FrameMessage, HostMessage } from './frame-messages.ts';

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
}

export interface MountedChat {
  setTheme(theme: ChatTheme): void;
  /** Call it when the user signs out: the frame holds their token. */
  unmount(): void;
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
}: MountOptions): MountedChat {
  const parent = typeof target === 'string' ? document.querySelector(target) : target;
  if (!parent) throw new Error(`Gangway: no element matches the target ${String(target)}.`);

  const src = new URL(encode`/embed?org=${org}&project=${project}`, url);
  const frame = Object.assign(document.createElement('iframe'), {
    src: src.href,
    title: 'Assistant',
    allow: 'clipboard-write',
  });
  frame.style.cssText = 'display:block;width:100%;height:100%;min-height:24rem;border:0';
  const post = (message: HostMessage): void =>
    frame.contentWindow?.postMessage(message, src.origin);

  // The open conversation outlasts a reload. It is kept here, as a cross-site frame may have no storage.
  const pathKey = `gangway:${org}/${project}`;

  async function onMessage({ source, origin, data }: MessageEvent<FrameMessage>): Promise<void> {
    if (source !== frame.contentWindow || origin !== src.origin) return;
    switch (data.type) {
      case 'gangway:ready':
        return post({
          type: 'gangway:start',
          theme,
          agent,
          path: sessionStorage.getItem(pathKey) ?? '/',
        });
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
    unmount() {
      removeEventListener('message', onMessage);
      frame.remove();
    },
  };
}
