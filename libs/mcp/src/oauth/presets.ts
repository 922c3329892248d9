import type { TokenAuthMethod } from '#contracts';

/** How one provider departs from the plain protocol. A connector's own keys override it. */
export interface Preset {
  /** Matches the issuer's host. */
  host: RegExp;
  authorizationParams?: Record<string, string>;
  /** Added to the other scopes, to get a refresh token. */
  refreshScope?: string;
  /** Whether `offline_access` goes without the `prompt=consent` that OpenID Connect wants. */
  noConsentPrompt?: boolean;
  omitResource?: boolean;
  /** Also names the resource in an `audience` parameter. */
  audience?: boolean;
  scopeOnRefresh?: boolean;
  tokenAuthMethod?: TokenAuthMethod;
  /** A client's assertion must name its certificate, use PS256 and address the token endpoint. */
  certificateAssertion?: boolean;
}

/** From public reports and the providers' manuals. None was tried against the live provider. */
const presets: Preset[] = [
  {
    host: /^accounts\.google\.com$/,
    // Without the prompt, a second consent gives no refresh token.
    authorizationParams: { access_type: 'offline', prompt: 'consent' },
  },
  {
    host: /^login\.microsoftonline\.(com|us)$|\.ciamlogin\.com$/,
    refreshScope: 'offline_access',
    // The prompt locks people out where only an admin may consent.
    noConsentPrompt: true,
    certificateAssertion: true,
    omitResource: true,
    scopeOnRefresh: true,
  },
  // Entra's other hosts.
  {
    host: /^(sts|login)\.windows\.net$|^login\.partner\.microsoftonline\.cn$|\.b2clogin\.com$/,
    noConsentPrompt: true,
  },
  { host: /\.salesforce\.com$/, refreshScope: 'refresh_token' },
  { host: /^mcp\.hubspot\.com$/, tokenAuthMethod: 'client_secret_post' },
  { host: /\.auth0\.com$/, audience: true },
];

export function presetFor(issuer: string): Omit<Preset, 'host'> {
  const hostname = URL.parse(issuer)?.hostname ?? '';
  return presets.find(({ host }) => host.test(hostname)) ?? {};
}
