/** One value of a connector's `auth`. Code asks for a trait, and never compares a mode's name. */
export interface AuthModeTraits {
  /** What the console calls it. */
  label: string;
  /** Present if the mode uses the keys `token` and `token_header`. Gives that header's value. */
  presentToken?: (token: string, header: string) => string;
  /** Whether it uses the `oauth_*` keys, and the control plane keeps a grant for each account. */
  usesOAuth: boolean;
  /** Whether each user has an account of their own. Otherwise all calls share one. */
  perUser: boolean;
  /** Whether a person approves the grant in a browser. Otherwise the client gets tokens itself. */
  needsConsent: boolean;
  /** What to do about a credential that does not work, as it follows "An admin must". */
  remedy: string;
}
