/** With these a page says whom it shows. Another organisation's or person's cookie will not do. */
export const sessionHeaders = {
  /** A slug. */
  organisation: 'x-gangway-organisation',
  /** An id. */
  member: 'x-gangway-member',
} as const;

/** Where an organisation's pages are, on the control plane. */
export function organisationPath(slug: string): string {
  return `/o/${encodeURIComponent(slug)}`;
}

/** One of the `sessions` of `GET /v1/sessions`: a browser has one at most in each organisation. */
export interface SessionSummary {
  organisation: { slug: string; name: string };
  user: { id: string; email: string };
}

/** `GET /v1/session`: who the cookie belongs to. */
export interface WebSession {
  user: { id: string; email: string; name: string; orgAdmin: boolean };
  organisation: { slug: string; name: string };
  projects: { slug: string; displayName: string; admin: boolean; aiAccess: boolean }[];
  /** Present under `gangway dev` alone. */
  dev?: { mockUsers: { email: string; name?: string }[] };
}

/** `POST /v1/session/runtime-token`, which answers with a `TokenReply`. */
export interface SessionTokenRequest {
  project: string;
  /** Under `gangway dev`: the e-mail address of the mock user to be. */
  mockUser?: string;
  /** Gives the scope `invoke` beside `chat`. */
  invoke?: boolean;
}

/** `GET /v1/sign-in/methods?organisation=SLUG`. An unknown organisation reads as one with no SSO. */
export interface SignInMethods {
  /** Where to send the browser. It takes `?next=PATH`, and a failure ends at `/sign-in?error=`. */
  ssoUrl?: string;
  /** No password opens this organisation. */
  ssoRequired?: true;
  /** The server sends e-mail, so `POST /v1/sign-in/forgot` takes `{organisation, email}`. */
  mail?: true;
  /** Set under `gangway dev`, where a printed link signs one in. */
  dev?: true;
}

/** `POST /v1/sign-in/password`, which answers 204 with the session cookie. */
export interface PasswordSignIn {
  organisation: string;
  email: string;
  password: string;
}

/** `POST /v1/sign-in/link` with `{token}`, the secret of `/sign-in#link=TOKEN`. It spends nothing. */
export interface SignInLink extends SignInMethods {
  purpose: 'invitation' | 'password_reset';
  organisation: { slug: string; name: string };
  email: string;
  name?: string;
}

/** `POST /v1/sign-in/link/accept`, which spends the link and answers 204 with the session cookie. */
export interface LinkAcceptance {
  token: string;
  password: string;
  name?: string;
}

export const minPasswordLength = 12;

/** The sign-in page shows these for `?error=`, so that no link can put its own words there. */
export const ssoFailures = {
  not_set_up: 'This organisation has no single sign-on. Check its name, or use your password.',
  expired: 'That sign-in took too long, or began in another browser. Try again.',
  refused: 'Your identity provider refused the sign-in. Try again, or ask an admin.',
  provider_error:
    'Your identity provider could not be reached, or its answer was not valid. Try again, or ask an admin to check the single sign-on settings.',
  unverified: 'Your identity provider has not verified your e-mail address. Verify it there first.',
  address_not_vouched:
    'Your identity provider does not vouch for your e-mail address, which only an admin can mend. In Microsoft Entra ID, they add the optional claims email and xms_edov to the ID token, and verify the address’s domain. Other providers must send email and email_verified.',
  groups_withheld:
    'Your identity provider left out your groups because there are too many. Ask an admin to limit the groups that it sends.',
  ends_password:
    'You are an admin with a password. Single sign-on ends that password and, unless you are signed in here already, your personal tokens and connected accounts. Nothing has changed yet. To only try it, use Test in the console.',
  not_invited: 'You have no account in this organisation. Ask an admin for an invitation.',
  address_taken:
    'Your e-mail address belongs to another account here. Ask an admin to remove that account.',
  suspended: 'Your account is suspended. Ask an admin.',
  rate_limited: 'There have been too many attempts to sign in. Try again in a few minutes.',
} as const;
export type SsoFailure = keyof typeof ssoFailures;
