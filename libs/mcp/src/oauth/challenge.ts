import { extractWWWAuthenticateParams } from '@modelcontextprotocol/client';
import { scopesOf } from './reply.ts';

export interface Challenge {
  resourceMetadata?: string;
  scopes: string[];
  insufficientScope: boolean;
}

/** Reads the Bearer challenge of a `WWW-Authenticate` header, which may hold others before it. */
export function parseChallenge(header = ''): Challenge {
  const bearer = /(?:^|,)\s*(Bearer [\t -~]*)/i.exec(header)?.[1] ?? '';
  const { resourceMetadataUrl, scope, error } = extractWWWAuthenticateParams(
    new Response(null, { headers: { 'www-authenticate': bearer } }),
  );
  return {
    resourceMetadata: resourceMetadataUrl?.href,
    scopes: scopesOf(scope),
    insufficientScope: error === 'insufficient_scope',
  };
}
