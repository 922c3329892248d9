import { Injectable } from '@nestjs/common';
import type { Disconnection } from '#contracts';
import { Lifecycle } from '#server';
import { Database } from '../../platform/database/database.ts';
import type { ProjectState } from '../../projects/resources/project-state.ts';
import { targetById } from '../targets/target.ts';
import { isBound, knownBindingOf } from './binding.ts';
import type { GrantEntity } from './grant.entity.ts';
import { GrantStore } from './grant.store.ts';
import { RegistrationStore } from './registration.store.ts';
import { TokenEndpoints } from './token-endpoints.ts';

type Revoke = () => Promise<Disconnection['revocation']>;

const concurrency = 8;

/** Tells providers of grants that are over here. It is best effort: nothing depends on their answer. */
@Injectable()
export class Revocations {
  constructor(
    private readonly database: Database,
    private readonly lifecycle: Lifecycle,
    private readonly store: GrantStore,
    private readonly registrations: RegistrationStore,
    private readonly endpoints: TokenEndpoints,
  ) {}

  async now(project: ProjectState, grant: GrantEntity): Promise<Disconnection['revocation']> {
    const [revoke] = await this.prepare(project, [grant]);
    return revoke!().catch(() => 'failed');
  }

  /** Reads what it needs at once, and sends in the background if the open transaction commits. */
  async afterCommit(project: ProjectState, grants: GrantEntity[]): Promise<void> {
    if (grants.length === 0) return;
    const queue = await this.prepare(project, grants);
    const work = async (): Promise<void> => {
      while (queue.length > 0 && !this.lifecycle.stopping.aborted) {
        await queue.pop()!().catch(() => undefined);
      }
    };
    this.database.afterCommit(() =>
      this.lifecycle.spawn('revoke grants', () =>
        Promise.all(Array.from({ length: concurrency }, work)),
      ),
    );
  }

  private async prepare(project: ProjectState, grants: GrantEntity[]): Promise<Revoke[]> {
    const ids = [...new Set(grants.map(({ registrationId }) => registrationId))];
    const registrations = await this.registrations.byIds(ids);
    return grants.map((grant) => async () => {
      const tokens = this.store.open(grant);
      if (!tokens) return 'no_grant';
      const registration = registrations.find(({ id }) => id === grant.registrationId);
      const target = targetById(project, grant.connectorId);
      const binding = target && knownBindingOf(target);
      if (!registration || !binding || !isBound(registration, binding)) return 'failed';
      return this.endpoints.of(target, registration).revoke(tokens);
    });
  }
}
