import type { AuthModeTraits } from './auth-mode.ts';

/** The client credentials grant (RFC 6749, section 4.4). */
export const clientCredentials: AuthModeTraits = {
  label: 'OAuth client credentials',
  usesOAuth: true,
  perUser: false,
  needsConsent: false,
  remedy: "check the connector's client credentials",
};
