import { Injectable, type OnModuleInit } from '@nestjs/common';
import { GangwayError, type TokenReply } from '#contracts';
import { Lifecycle } from '#server';
import { notServed, type RuntimeIdentity } from '../../identity/credentials/runtime-credentials.ts';
import { Database } from '../../platform/database/database.ts';
import { Operations } from '../../platform/operations/operations.ts';
import { RuntimeTokens } from '../../identity/runtime-tokens/runtime-tokens.ts';

/** How long a visitor is kept after their last token was issued. */
const keptSeconds = 24 * 3600;
const isForgotten = `coalesce(users.signed_in_at, users.created_at) < now() - interval '${keptSeconds} seconds'`;

/** Anonymous users. A host cannot name one, so the token that they had is their only proof. */
@Injectable()
export class Visitors implements OnModuleInit {
  constructor(
    private readonly database: Database,
    private readonly tokens: RuntimeTokens,
    private readonly operations: Operations,
    private readonly lifecycle: Lifecycle,
  ) {}

  onModuleInit(): void {
    this.operations.handle('tokens.continue', ({ token, previous }, { runtime }) =>
      this.continue(runtime, token, previous),
    );
    this.lifecycle.every('sweep anonymous users', 60_000, () =>
      this.database.query(
        `DELETE FROM users WHERE id IN (
           SELECT id FROM users WHERE kind = 'anonymous'
             AND created_at < now() - interval '${keptSeconds} seconds' AND ${isForgotten} LIMIT 5000)`,
      ),
    );
  }

  /** All that the token allows, and for how long, is what the host has just said. */
  private async continue(
    runtime: RuntimeIdentity,
    token: string,
    previous: string,
  ): Promise<TokenReply> {
    const { exp, ...subject } = await this.tokens.verifyUser(token);
    if (!runtime.serves(subject.org)) throw notServed();
    const sub = await this.tokens.verifyUser(previous, keptSeconds).then(
      (claims) => claims.sub,
      (error: unknown) => (error instanceof GangwayError ? null : Promise.reject(error)),
    );
    const [visitor] = await this.database.query<{ id: string }>(
      `UPDATE users SET signed_in_at = now() FROM users fresh
       WHERE users.id = $1 AND users.kind = 'anonymous' AND NOT ${isForgotten}
         AND fresh.id = $2 AND fresh.kind = 'anonymous'
         AND (fresh.project_id, fresh.customer_id) = (users.project_id, users.customer_id)
       RETURNING users.id`,
      [sub, subject.sub],
    );
    if (!visitor) {
      throw new GangwayError(
        'not_found',
        'There is no visit to continue: both tokens must be anonymous, for the same project and customer, and less than a day apart. Use the new token as it is.',
      );
    }
    return this.tokens.issue({ ...subject, sub: visitor.id }, exp - Math.ceil(Date.now() / 1000));
  }
}
