import {
  GangwayError,
  readJson,
  themeVariables,
  type ChatTheme,
  type FrameMessage,
  type HostMessage,
  type TokenReply,
} from '#client';
import type { JsonObject } from '#contracts';
import type { HostLink } from '../chat/host-link.ts';
import { applyColorScheme } from '../shell/color-scheme.ts';

const tokenWaitMs = 30_000;

/** The page around this frame. `frame-ancestors` has already checked that the project lists it. */
export interface Host extends HostLink {
  origin: string;
  start: Extract<HostMessage, { type: 'gangway:start' }>;
  getToken(): Promise<TokenReply>;
  navigated(path: string): void;
  onNewChat(listener: () => void): () => void;
}

export function meetHost(): Promise<Host> {
  return new Promise((resolve) => {
    let wanted: PromiseWithResolvers<TokenReply> | undefined;
    let context: string | undefined;
    const newChatListeners = new Set<() => void>();
    const fail = (): void =>
      wanted?.reject(
        new GangwayError(
          'unauthenticated',
          'This page could not sign you in to the chat. Reload it and try again.',
        ),
      );

    addEventListener('message', ({ source, origin, data }: MessageEvent<HostMessage | null>) => {
      if (source !== parent) return;
      const post = (message: FrameMessage): void => parent.postMessage(message, origin);
      switch (data?.type) {
        case 'gangway:start':
          applyTheme(data.theme);
          context = data.context;
          return resolve({
            context: () => (context ? (readJson(context) as JsonObject) : undefined),
            emit: (event) => post({ type: 'gangway:event', event }),
            onNewChat(listener) {
              newChatListeners.add(listener);
              return () => newChatListeners.delete(listener);
            },
            origin,
            start: data,
            navigated: (path) => post({ type: 'gangway:navigated', path }),
            getToken() {
              wanted = Promise.withResolvers();
              post({ type: 'gangway:token-wanted' });
              const timer = setTimeout(fail, tokenWaitMs);
              return wanted.promise.finally(() => clearTimeout(timer));
            },
          });
        case 'gangway:context':
          return void (context = data.context);
        case 'gangway:new-chat':
          return newChatListeners.forEach((listener) => listener());
        case 'gangway:theme':
          return applyTheme(data.theme);
        case 'gangway:token':
          return wanted?.resolve(data.token);
        case 'gangway:token-failed':
          return fail();
        default:
      }
    });
    // The host's origin is not known yet, and this message says nothing.
    parent.postMessage({ type: 'gangway:ready' } satisfies FrameMessage, '*');
  });
}

function applyTheme(theme: ChatTheme): void {
  applyColorScheme(theme.colorScheme ?? '');
  for (const name of themeVariables)
    document.documentElement.style.setProperty(`--${name}`, theme[name] ?? '');
}
