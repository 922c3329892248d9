import type { TokenReply } from '#contracts';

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

/** From the chat's frame to the page around it. */
export type FrameMessage =
  | { type: 'gangway:ready' }
  | { type: 'gangway:token-wanted' }
  | { type: 'gangway:navigated'; path: string };

/** From the page to the chat's frame. */
export type HostMessage =
  | { type: 'gangway:start'; theme: ChatTheme; path: string; agent?: string }
  | { type: 'gangway:theme'; theme: ChatTheme }
  | { type: 'gangway:token'; token: TokenReply }
  | { type: 'gangway:token-failed' };
