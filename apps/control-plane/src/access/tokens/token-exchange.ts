import { Injectable } from '@nestjs/common';
import { GangwayError, runtimeScopes } from '#contracts';
import { Actors } from '../../identity/credentials/actors.ts';
import { notServed } from '../../identity/credentials/runtime-credentials.ts';
import { RuntimeTokens } from '../../identity/runtime-tokens/runtime-tokens.ts';
import { Operations } from '../../platform/operations/operations.ts';
import { Principals } from '../../projects/callers/principals.ts';

const exchangedSeconds = 120;
/** A stream outlasts the token that opened it. */
const openStreamSeconds = 24 * 3600;

@Injectable()
export class TokenExchange {
  constructor(
    operations: Operations,
    actors: Actors,
    tokens: RuntimeTokens,
    principals: Principals,
  ) {
    operations.handle('tokens.exchange', async ({ personalToken }, { runtime }) => {
      const actor = await actors.fromToken(personalToken);
      if (!actor?.member || !actor.token || !runtime.serves(actor.orgId)) {
        throw new GangwayError(
          'unauthenticated',
          'This personal token is not valid. Make a new one.',
        );
      }
      const { projectId, scopes: granted } = actor.token;
      const scopes = runtimeScopes.filter((scope) => granted.includes(scope));
      if (!projectId || !scopes.length) {
        throw new GangwayError(
          'forbidden',
          'A runtime needs a personal token for one project, with the chat, invoke or mcp scope.',
        );
      }
      const limited = granted.includes('admin') ? undefined : true;
      const subject = { sub: actor.member.id, org: actor.orgId, project: projectId, scopes };
      return tokens.issue({ ...subject, limited, credential: actor.credential }, exchangedSeconds);
    });

    operations.handle('tokens.credential', async ({ token }, { runtime }) => {
      const claims = await tokens.verifyUser(token, openStreamSeconds);
      if (!runtime.serves(claims.org)) throw notServed();
      const end = await principals.credentialEnd(claims);
      return { lastsMs: end === Infinity ? null : end - Date.now() };
    });
  }
}
