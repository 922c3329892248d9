import type { CallEnding, RunStatus, TokenReply } from '#contracts';

/** Each value is CSS. A colour may be `light-dark(A, B)`. */
export interface ChatTheme {
  /** Follows the user's system setting unless set. */
  colorScheme?: 'light' | 'dark';
  accent?: string;
  background?: string;
  text?: string;
  font?: string;
  radius?: string;
}

export const themeVariables = ['accent', 'background', 'text', 'font', 'radius'] as const;

/** What the chat tells the page around it. No event holds a message, an argument or a result. */
export type ChatEvent =
  | { type: 'ready' }
  | { type: 'turn'; conversationId: string; status: RunStatus }
  | { type: 'call'; conversationId: string; path: string; name: string; state: CallEnding };

/** From the chat's frame to the page around it. */
export type FrameMessage =
  | { type: 'gangway:ready' }
  | { type: 'gangway:token-wanted' }
  | { type: 'gangway:event'; event: ChatEvent }
  | { type: 'gangway:navigated'; path: string };

/** From the page to the chat's frame. */
export type HostMessage =
  | { type: 'gangway:start'; theme: ChatTheme; path: string; agent?: string; context?: string }
  /** Context crosses as JSON text, which keeps the digits of an exact number. */
  | { type: 'gangway:context'; context?: string }
  | { type: 'gangway:new-chat' }
  | { type: 'gangway:theme'; theme: ChatTheme }
  | { type: 'gangway:token'; token: TokenReply }
  | { type: 'gangway:token-failed' };
