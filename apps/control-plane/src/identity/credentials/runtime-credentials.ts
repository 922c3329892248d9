import { Inject, Injectable, type OnModuleInit } from '@nestjs/common';
import { GangwayError, tokenPrefix } from '#contracts';
import { hashToken } from '#crypto';
import { Lifecycle, sameSecret, type Settings, SETTINGS } from '#server';
import { Changes } from '../../platform/changes/changes.ts';
import { Events } from '../../platform/events/events.ts';
import type { RuntimeIdentity } from '../../platform/permissions/principal.ts';
import { ownerRemoving } from '../organisations/owner-removing.ts';
import { RuntimeCredentialStore } from './runtime-credential.store.ts';

const unlimited: RuntimeIdentity = { serves: () => true };

export function notServed(): GangwayError {
  return new GangwayError('forbidden', 'This runtime does not serve your organisation.');
}

function refusal(): GangwayError {
  const message =
    "The control plane refused this runtime's credential. Check GANGWAY_RUNTIME_TOKEN.";
  return new GangwayError('unavailable', message);
}

/** Recognises runtimes: by the `runtime_token` setting, or by a credential that an operator made. */
@Injectable()
export class RuntimeCredentials implements OnModuleInit {
  private readonly known;

  constructor(
    @Inject(SETTINGS) private readonly settings: Settings,
    private readonly store: RuntimeCredentialStore,
    private readonly events: Events,
    private readonly changes: Changes,
    private readonly lifecycle: Lifecycle,
  ) {
    this.known = changes.cache<RuntimeIdentity & { until: number }>({ max: 10_000 });
  }

  onModuleInit(): void {
    this.events.on(
      ownerRemoving,
      (owner) => 'orgId' in owner && this.store.dropOrganisation(owner.orgId),
    );
    // The change closes the feeds that are still open with an expired secret.
    this.lifecycle.every('sweep runtime credentials', 10_000, async () => {
      if (await this.store.deleteExpired()) await this.changes.record({ type: 'keys' });
    });
  }

  async identify(secret: string | undefined): Promise<RuntimeIdentity> {
    if (sameSecret(secret, this.settings.runtime_token)) return unlimited;
    if (!secret?.startsWith(tokenPrefix.runtime)) throw refusal();

    const runtime = await this.known.get(hashToken(secret), ['keys'], async () => {
      const row = await this.store.bySecret(secret);
      if (!row) throw refusal();
      const orgIds = row.orgIds && new Set(row.orgIds);
      return {
        serves: (orgId) => orgIds?.has(orgId) ?? true,
        until: row.expiresAt?.getTime() ?? Infinity,
      };
    });
    if (runtime.until < Date.now()) throw refusal();
    return runtime;
  }
}
