import { Injectable, type OnModuleInit } from '@nestjs/common';
import { GangwayError, type TokenReply } from '#contracts';
import { Lifecycle } from '#server';
import { notServed } from '../../identity/credentials/runtime-credentials.ts';
import { UserStore, visitorSeconds } from '../../identity/people/user.store.ts';
import { RuntimeTokens } from '../../identity/runtime-tokens/runtime-tokens.ts';
import { Operations } from '../../platform/operations/operations.ts';
import type { RuntimeIdentity } from '../../platform/permissions/principal.ts';

/** Anonymous users. A host cannot name one, so the token that they had is their only proof. */
@Injectable()
export class Visitors implements OnModuleInit {
  constructor(
    private readonly users: UserStore,
    private readonly tokens: RuntimeTokens,
    private readonly operations: Operations,
    private readonly lifecycle: Lifecycle,
  ) {}

  onModuleInit(): void {
    this.operations.handle('tokens.continue', ({ token, previous }, { runtime }) =>
      this.continue(runtime, token, previous),
    );
    this.lifecycle.every('sweep anonymous users', 60_000, () =>
      this.users.deleteForgottenVisitors(),
    );
  }

  /** Issues the fresh token again for the earlier visitor, with its own scopes and expiry. */
  private async continue(
    runtime: RuntimeIdentity,
    token: string,
    previous: string,
  ): Promise<TokenReply> {
    const { exp, ...subject } = await this.tokens.verifyUser(token);
    if (!runtime.serves(subject.org)) throw notServed();
    const sub = await this.tokens.verifyUser(previous, visitorSeconds).then(
      (claims) => claims.sub,
      (error: unknown) => (error instanceof GangwayError ? null : Promise.reject(error)),
    );
    if (!sub || !(await this.users.renewVisitor(sub, subject.sub))) {
      throw new GangwayError(
        'not_found',
        'There is no visit to continue: both tokens must be anonymous, for the same project and customer, and less than a day apart. Use the new token as it is.',
      );
    }
    return this.tokens.issue({ ...subject, sub }, exp - Math.ceil(Date.now() / 1000));
  }
}
