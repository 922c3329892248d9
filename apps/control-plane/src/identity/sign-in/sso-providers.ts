import { randomUUID } from 'node:crypto';
import { Inject, Injectable } from '@nestjs/common';
import { z } from 'zod';
import { GangwayError } from '#contracts';
import { Egress } from '#egress';
import { parse, type Settings, SETTINGS } from '#server';
import { AuditLog } from '../../oversight/audit/audit-log.ts';
import { Changes } from '../../platform/changes/changes.ts';
import { Database } from '../../platform/database/database.ts';
import { Vault } from '../../platform/keys/vault.ts';
import type { Actor } from '../../platform/permissions/actor.ts';
import { label } from '../organisations/names.ts';
import { OrganisationStore } from '../organisations/organisation.store.ts';
import { MemberStore } from '../people/member.store.ts';
import { SsoRequirementStore } from '../people/sso-requirement.store.ts';
import { IdentityProvider, reasonOf } from './identity-provider.ts';
import {
  clientSecretField,
  type SsoProviderEntity,
  type SsoTrialEntity,
} from './sign-in.entity.ts';
import type { SingleSignOn, SsoProviderInput } from './sign-in.types.ts';
import { SsoProviderStore } from './sso-provider.store.ts';
import { SsoTrialStore } from './sso-trial.store.ts';

const providerInput = z.object({
  issuer: z
    .url({ protocol: /^https?$/ })
    .max(2000)
    .refine(
      (url) => !url.includes('/.well-known/'),
      'give the issuer itself, without /.well-known/',
    ),
  clientId: label,
  clientSecret: z.string().min(1).max(4096).nullish(),
  domains: z
    .array(
      z
        .string()
        .trim()
        .toLowerCase()
        .regex(z.regexes.domain, 'must be a domain, such as example.com'),
    )
    .max(200),
  scopes: z
    .array(z.string().regex(/^[!#-[\]-~]{1,200}$/, 'must be one scope, with no spaces'))
    .max(50)
    .transform((scopes) => [...new Set(['openid', ...scopes])]),
  groupsClaim: label,
  signInHours: z.number().min(1).max(720),
});

/** Each organisation's single sign-on settings. */
@Injectable()
export class SsoProviders {
  private readonly discovered;

  constructor(
    @Inject(SETTINGS) private readonly settings: Settings,
    private readonly database: Database,
    private readonly changes: Changes,
    private readonly audit: AuditLog,
    private readonly vault: Vault,
    private readonly egress: Egress,
    private readonly store: SsoProviderStore,
    private readonly organisations: OrganisationStore,
    private readonly members: MemberStore,
    private readonly trials: SsoTrialStore,
    private readonly requirements: SsoRequirementStore,
  ) {
    this.discovered = changes.cache<IdentityProvider>({ max: 1000, ttlMs: () => 600_000 });
  }

  /** Each organisation has its own redirect URI, against mix-up attacks (RFC 9700 section 4.4.2.2). */
  urls(orgSlug: string): Pick<SingleSignOn, 'signInUrl' | 'redirectUri'> {
    const signInUrl = `${this.settings.public_url}/v1/sign-in/sso/${orgSlug}`;
    return { signInUrl, redirectUri: `${signInUrl}/callback` };
  }

  connect(orgSlug: string, provider: SsoProviderEntity): Promise<IdentityProvider> {
    // The sealed text is new with every save, so no node can use settings that were replaced.
    return this.discovered.get(provider.clientSecret, [provider.orgId], () =>
      this.discover(orgSlug, provider),
    );
  }

  async read(
    actor: Actor,
  ): Promise<
    SingleSignOn & { orgSlug: string; provider?: SsoProviderEntity; test?: SsoTrialEntity }
  > {
    const { slug } = await this.organisations.get(actor.orgId);
    return {
      orgSlug: slug,
      ...this.urls(slug),
      provider: await this.store.forSlug(slug),
      test: await this.trials.of(actor),
      requirement: await this.requirements.of(actor.orgId),
    };
  }

  /** Checks settings as far as it can without a person, and stores nothing. */
  async vet(
    actor: Actor,
    input: SsoProviderInput,
  ): Promise<{ provider: SsoProviderEntity; signInUrl: string }> {
    const { orgId } = actor;
    const { clientSecret, ...values } = parse(providerInput, input);
    const { orgSlug, signInUrl, provider: stored, test } = await this.read(actor);
    // A test's secret takes the place of the stored one only once the provider has accepted it.
    const old = (test?.outcome?.email ? [test, stored] : [stored, test]).find(
      (one) => one?.issuer === values.issuer && one.clientId === values.clientId,
    );
    const secret =
      clientSecret ?? (old && this.vault.open(clientSecretField, old, old.clientSecret));
    if (!secret) {
      throw new GangwayError(
        'invalid_request',
        'clientSecret is needed. A stored one is kept only for the same issuer and client.',
      );
    }
    const row = { id: randomUUID(), orgId };
    const provider = {
      ...row,
      ...values,
      clientSecret: this.vault.seal(clientSecretField, row, secret),
    };
    const client = await this.discover(orgSlug, provider).catch((cause: unknown) => {
      const message = `issuer: ${values.issuer} does not work as an OpenID Connect issuer: ${reasonOf(cause)}`;
      throw new GangwayError('config_error', message, { cause });
    });
    if (await client.refusesClient()) {
      const message = `clientSecret: ${values.issuer} refuses this client ID and secret, so nothing was saved. Check both.`;
      throw new GangwayError('config_error', message);
    }
    return { provider, signInUrl };
  }

  async set(actor: Actor, input: SsoProviderInput): Promise<SingleSignOn> {
    const { provider } = await this.vet(actor, input);
    const { id, orgId, clientSecret, ...values } = provider;
    await this.database.transaction(async () => {
      await this.store.save(provider);
      await this.trials.deleteIn(orgId);
      await this.members.lapseAfter(orgId, values.signInHours);
      await this.audit.admin(actor, {
        action: 'sso.update',
        target: values.issuer,
        detail: values,
      });
      await this.changes.record({ type: 'organisation', orgId });
    });
    return this.read(actor);
  }

  remove(actor: Actor): Promise<void> {
    const { orgId } = actor;
    return this.database.transaction(async () => {
      await this.organisations.lock(orgId);
      const { provider, requirement } = await this.read(actor);
      if (!provider)
        throw new GangwayError('not_found', 'This organisation has no single sign-on.');
      if (requirement)
        throw new GangwayError(
          'conflict',
          'Single sign-on is required. First allow passwords again.',
        );
      if (!(await this.members.countAdmins(orgId)).withPassword) {
        throw new GangwayError(
          'conflict',
          'No admin could sign in afterwards. First give one a password, by a reset link.',
        );
      }
      await this.store.delete(orgId);
      await this.trials.deleteIn(orgId);
      await this.members.adoptProviderGroups(orgId);
      await this.members.lapseAfter(orgId, 0);
      await this.audit.admin(actor, { action: 'sso.remove', target: provider.issuer });
      await this.changes.record({ type: 'organisation', orgId });
    });
  }

  private discover(orgSlug: string, provider: SsoProviderEntity): Promise<IdentityProvider> {
    return IdentityProvider.discover(this.egress.for({ orgSlug, purpose: 'sso' }), {
      ...provider,
      clientSecret: this.vault.open(clientSecretField, provider, provider.clientSecret),
      redirectUri: this.urls(orgSlug).redirectUri,
    });
  }
}
