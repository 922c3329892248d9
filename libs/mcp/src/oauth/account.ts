import { hash } from 'node:crypto';
import { canonicalJson, type JsonObject } from '#contracts';
import { type EgressClient, EgressRefusal } from '#egress';
import type { OAuthProvider } from './discovery.ts';
import { ask, printable, textOf } from './reply.ts';
import { claimsOf, type Tokens } from './token-reply.ts';

const userinfoDeadlineMs = 3000;

function nameIn(claims: JsonObject): string | undefined {
  return [claims.email, claims.preferred_username, claims.upn, claims.name]
    .map(textOf)
    .find(Boolean);
}

/** Nothing during an outage. */
async function userinfo(
  http: EgressClient,
  url: string,
  accessToken: string,
): Promise<JsonObject | undefined> {
  const headers = { authorization: `Bearer ${accessToken}` };
  return ask(http, url, { headers, signal: AbortSignal.timeout(userinfoDeadlineMs) }).then(
    (reply) => (reply.temporary ? undefined : reply.ok ? reply.fields : {}),
    (error) => (error instanceof EgressRefusal ? {} : undefined),
  );
}

/** Whose account the tokens belong to, where the provider reveals it. It is shown, never trusted. */
export async function accountOf(
  http: EgressClient,
  provider: OAuthProvider,
  tokens: Tokens,
): Promise<string | undefined> {
  let claims: JsonObject = { ...claimsOf(tokens.accessToken), ...claimsOf(tokens.idToken) };
  if (!nameIn(claims) && tokens.idToken && provider.userinfoEndpoint) {
    const more = await userinfo(http, provider.userinfoEndpoint, tokens.accessToken);
    // The subject in place of the usual name would pass for another account.
    if (!more) return undefined;
    claims = { ...claims, ...more };
  }
  const account = nameIn(claims) ?? textOf(claims.sub);
  return account && printable(account);
}

/** One person can have several workspaces, which providers tell apart by claims such as these. */
const placeClaim = /^(iss|sub|tid|hd)$|tenant|org|workspace|team|account|site|instance/i;

/** A digest that two consents share only if they are for the same account. Nothing if that cannot be told. */
export function subjectOf({ accessToken, idToken }: Tokens): string | undefined {
  const claims = { ...claimsOf(accessToken), ...claimsOf(idToken) };
  if (claims.sub == null) return undefined;
  const naming = Object.entries(claims).filter(([name]) => placeClaim.test(name));
  return hash('sha256', canonicalJson(Object.fromEntries(naming)), 'base64url');
}
