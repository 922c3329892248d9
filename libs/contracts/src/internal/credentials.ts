import { z } from 'zod';
import { GangwayError } from '../errors.ts';
import type { TokenClaims, TokenReply } from '../tokens.ts';
import { runtimeOperation } from './operation.ts';

export const credentialOperations = {
  /** How long the token's credential lasts from now, unless a change ends it. Null is for ever. */
  'tokens.credential': runtimeOperation<{ lastsMs: number | null }>()(
    z.object({ token: z.string() }),
  ),
  /** Gives `token` the identity of `previous`, if both are anonymous visitors' at the same host. */
  'tokens.continue': runtimeOperation<TokenReply>()(
    z.object({ token: z.string(), previous: z.string() }),
  ),
};

type Claims = Pick<TokenClaims, 'sub' | 'org' | 'project' | 'credential'>;

/** The same for all tokens that end together, such as those of one host's users. */
export function credentialKey({ credential, project, sub }: Claims): string {
  return `${credential?.id}:${project}:${credential?.member === sub}`;
}

/** The ids whose changes can end a token's credential. */
export function credentialTags({ credential, org, project }: Claims): string[] {
  return credential?.member ? [org, project, credential.member] : [org, project];
}

export function credentialEnded(): GangwayError {
  return new GangwayError(
    'unauthenticated',
    'The session or token that this access came from has ended. Sign in again, or get a new token.',
  );
}
