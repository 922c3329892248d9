import type { AuthModeTraits } from './auth-mode.ts';

/** The authorization code grant (RFC 6749, section 4.1), for each user. */
export const oauth: AuthModeTraits = {
  label: 'OAuth, each person’s own account',
  usesOAuth: true,
  perUser: true,
  needsConsent: true,
  remedy: 'ask the user to connect again',
};
