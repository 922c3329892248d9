import type { AuthModeTraits } from './auth-mode.ts';

/** Only the connector's `headers` are sent. */
export const none: AuthModeTraits = {
  label: 'No authentication',
  usesOAuth: false,
  perUser: false,
  needsConsent: false,
  remedy: "check the connector's auth and headers",
};
