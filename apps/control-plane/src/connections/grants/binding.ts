import { type AuthMode, GangwayError } from '#contracts';
import { hashToken } from '#crypto';
import { sameIssuer } from '#mcp/oauth';
import { renderTemplate } from '#policy';
import { type Target, urlOf } from '../targets/target.ts';
import type { RegistrationEntity } from './registration.entity.ts';

/** The settings that a grant is bound to. Changing one ends the grant. */
export interface Binding {
  auth: AuthMode;
  urlHash: string;
  clientId?: string;
  issuer?: string;
  tokenEndpoint?: string;
}

export function bindingOf(target: Target): Binding {
  const { auth, oauth } = target.connector.spec;
  const { issuer, tokenEndpoint } = oauth;
  // A client ID is shown to admins and sent to browsers, so it may read no sealed value.
  const clientId =
    renderTemplate(oauth.clientId ?? '', { env: target.project.env }).trim() || undefined;
  return { auth, urlHash: hashToken(urlOf(target)), clientId, issuer, tokenEndpoint };
}

/** Undefined while a variable is missing or makes no URL, so that such a mistake ends no grant. */
export function knownBindingOf(target: Target): Binding | undefined {
  try {
    return bindingOf(target);
  } catch (error) {
    if (error instanceof GangwayError) return undefined;
    throw error;
  }
}

/** Whether what a registration produced may still be used under these settings. */
export function isBound(registration: RegistrationEntity, binding: Binding): boolean {
  const { provider, source, clientId } = registration;
  return (
    registration.status !== 'ended' &&
    registration.auth === binding.auth &&
    registration.urlHash === binding.urlHash &&
    binding.clientId === (source === 'configured' ? clientId : undefined) &&
    sameIssuer(provider.issuer, binding.issuer ?? provider.issuer) &&
    provider.tokenEndpoint === (binding.tokenEndpoint ?? provider.tokenEndpoint)
  );
}

export function bindingChanged(): GangwayError {
  return new GangwayError('conflict', "The connector's settings changed meanwhile. Connect again.");
}
