import type { AuthModeTraits } from './auth-mode.ts';

/** A fixed token or API key. */
export const token: AuthModeTraits = {
  label: 'Token or API key',
  // A token with a space in it brings its own scheme.
  presentToken: (text, header) =>
    header === 'authorization' && !text.includes(' ') ? `Bearer ${text}` : text,
  usesOAuth: false,
  perUser: false,
  needsConsent: false,
  remedy: 'replace its token',
};
