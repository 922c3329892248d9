import type { OAuthSpec } from '#contracts';
import type { OAuthProvider } from './discovery.ts';
import { presetFor } from './presets.ts';

/** What to ask of a provider: discovery, then its preset, then the connector's keys. */
export interface Terms {
  /** Empty leaves the parameter out, since a guessed scope is often refused. */
  scopes: string[];
  /** Asks for a refresh token. It is never sent alone, which would displace the default scopes. */
  refreshScope?: string;
  /** The `prompt` that goes with `offline_access` (OpenID Connect Core, section 11). */
  offlinePrompt?: string;
  resource?: string;
  params: Record<string, string>;
  /** The form to try first. */
  scopeOnRefresh: boolean;
}

export function termsFor(
  provider: OAuthProvider,
  oauth: Pick<OAuthSpec, 'scopes' | 'maxScopes' | 'resource' | 'authorizationParams'>,
): Terms {
  const preset = presetFor(provider.issuer);
  const resource = oauth.resource ?? (preset.omitResource ? false : provider.resource);
  const params = {
    ...(preset.audience && { audience: resource || provider.resource }),
    ...preset.authorizationParams,
    ...oauth.authorizationParams,
  };
  const prompts = provider.isOpenId && !preset.noConsentPrompt && !('prompt' in params);
  return {
    scopes: oauth.scopes ?? provider.scopes.filter((s) => oauth.maxScopes?.includes(s) ?? true),
    refreshScope:
      preset.refreshScope ?? (provider.offersOfflineAccess ? 'offline_access' : undefined),
    offlinePrompt: prompts ? 'consent' : undefined,
    resource: resource || undefined,
    // An empty value takes a preset's parameter away.
    params: Object.fromEntries(Object.entries(params).filter(([, value]) => value)),
    scopeOnRefresh: preset.scopeOnRefresh ?? false,
  };
}
