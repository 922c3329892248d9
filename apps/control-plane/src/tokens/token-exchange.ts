import { Injectable } from '@nestjs/common';
import { GangwayError, runtimeScopes } from '#contracts';
import { Actors } from '../auth/actors.ts';
import { Operations } from '../internal/operations.ts';
import { RuntimeTokens } from './runtime-tokens.ts';

/** A runtime keeps the result, so this bounds how long an expired personal token goes on working. */
const exchangedSeconds = 120;

@Injectable()
export class TokenExchange {
  constructor(operations: Operations, actors: Actors, tokens: RuntimeTokens) {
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
      return tokens.issue({ ...subject, limited }, exchangedSeconds);
    });
  }
}
