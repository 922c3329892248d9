import { Controller, Get, Inject, Param, Query, Req, Res } from '@nestjs/common';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { GangwayError, organisationPath, type SsoFailure } from '#contracts';
import { newToken } from '#crypto';
import { type ControlPlaneSettings, log, sameSecret, SETTINGS } from '#server';
import { Allow } from '../../platform/permissions/allow.ts';
import { Actors } from '../credentials/actors.ts';
import { type Cookie, cookieFor } from '../credentials/cookie.ts';
import { Sessions } from '../credentials/sessions.ts';
import { slug } from '../organisations/names.ts';
import { OrganisationStore } from '../organisations/organisation.store.ts';
import type { SsoIdentity } from '../people/member.store.ts';
import { type Checks, reasonOf, SsoRefusal } from './identity-provider.ts';
import { SignInThrottle } from './sign-in-throttle.ts';
import type { SsoProviderEntity, SsoTrialEntity } from './sign-in.entity.ts';
import { SignIns } from './sign-ins.ts';
import { SsoMembers } from './sso-members.ts';
import { SsoProviderStore } from './sso-provider.store.ts';
import { SsoProviders } from './sso-providers.ts';
import { SsoTrialStore } from './sso-trial.store.ts';
import { SsoTrials } from './sso-trials.ts';

/** A sign-in under way. It lives in a cookie, so any node can finish it, and only in that browser. */
type Pending = Checks & { org: string; next: string; mode: string; provider: string };

const pendingSeconds = 600;

function failureOf(error: unknown, org: string): SsoFailure {
  if (error instanceof SsoRefusal) return error.failure;
  if (error instanceof GangwayError && error.code === 'rate_limited') return 'rate_limited';
  log.warn({ org, reason: reasonOf(error) }, 'Single sign-on failed');
  return 'provider_error';
}

@Allow('anyone')
@Controller('/v1/sign-in/sso/:org')
export class SsoController {
  private readonly cookie: Cookie;
  private readonly home: URL;

  constructor(
    @Inject(SETTINGS) settings: ControlPlaneSettings,
    private readonly providers: SsoProviders,
    private readonly store: SsoProviderStore,
    private readonly members: SsoMembers,
    private readonly signIns: SignIns,
    private readonly throttle: SignInThrottle,
    private readonly actors: Actors,
    private readonly sessions: Sessions,
    private readonly organisations: OrganisationStore,
    private readonly trials: SsoTrials,
    private readonly trialStore: SsoTrialStore,
  ) {
    this.cookie = cookieFor(settings.public_url, 'gangway_sso');
    this.home = new URL(settings.public_url);
  }

  @Get()
  begin(
    @Param('org') org: string,
    @Query('next') next: unknown,
    @Query('mode') mode: unknown,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    return this.redirect(reply, org, { next, mode }, async (provider) => {
      const pending: Pending = {
        org,
        next: this.ownPage(org, next),
        mode: mode === 'test' || mode === 'end_password' ? mode : '',
        provider: provider.id,
        state: newToken(),
        nonce: newToken(),
        verifier: newToken(),
      };
      const client = await this.throttle.limit(reply.request.ip, undefined, () =>
        this.providers.connect(org, provider),
      );
      const value = new URLSearchParams({ ...pending }).toString();
      reply.setCookie(this.cookie.name, value, { ...this.cookie.options, maxAge: pendingSeconds });
      return client.authorizationUrl(pending);
    });
  }

  @Get('callback')
  finish(
    @Param('org') org: string,
    @Req() request: FastifyRequest,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    const pending = Object.fromEntries(
      new URLSearchParams(request.cookies[this.cookie.name]),
    ) as unknown as Pending;
    return this.redirect(reply, org, pending, async (provider) => {
      const { search, searchParams } = new URL(request.url, this.home);
      if (
        pending.org !== org ||
        // A code must go to no other provider than the one that issued it.
        pending.provider !== provider.id ||
        !sameSecret(searchParams.get('state') ?? undefined, pending.state)
      ) {
        throw new SsoRefusal('expired');
      }
      reply.clearCookie(this.cookie.name, this.cookie.options);

      const identify = (): Promise<SsoIdentity> =>
        this.throttle.limit(request.ip, undefined, async () =>
          (await this.providers.connect(org, provider)).identify(search, pending),
        );
      if ('outcome' in provider) {
        await this.trials.finish(provider, identify);
        return `${organisationPath(org)}/console/organisation?tab=sso`;
      }
      const refused =
        (email?: string) =>
        async (error: unknown): Promise<never> => {
          const cause = error instanceof GangwayError ? error : new SsoRefusal('provider_error');
          await this.signIns.failed(
            { organisation: org, email, method: 'sso', ip: request.ip },
            cause,
          );
          throw error;
        };
      const identity = await identify().catch(refused());
      const signedInAs = (await this.actors.fromCookie(request, provider.orgId))?.member?.id;
      const warned = pending.mode === 'end_password';
      const member = await this.members
        .admit(provider, identity, { signedInAs, warned })
        .catch(refused(identity.email));
      await this.sessions.start(reply, member, provider.signInHours * 3600 * 1000);
      return this.ownPage(org, pending.next);
    });
  }

  /** Sends the browser where a step says, or back to the sign-in page with the reason why not. */
  private async redirect(
    reply: FastifyReply,
    org: string,
    { next, mode }: { next: unknown; mode: unknown },
    step: (provider: SsoProviderEntity | SsoTrialEntity) => Promise<string>,
  ): Promise<void> {
    const provider =
      slug.safeParse(org).success &&
      (await (mode === 'test' ? this.trialOf(reply.request, org) : this.store.forSlug(org)));
    const back = (error: SsoFailure) =>
      `/sign-in?${new URLSearchParams({ org, error, next: this.ownPage(org, next) })}`;
    const location = provider
      ? await step(provider).catch((error: unknown) => back(failureOf(error, org)))
      : back(mode === 'test' ? 'expired' : 'not_set_up');
    await reply.header('cache-control', 'no-store').redirect(location, 303);
  }

  /** A test is for the admin who began it, while they are signed in. */
  private async trialOf(request: FastifyRequest, org: string): Promise<SsoTrialEntity | undefined> {
    const orgId = await this.organisations.idOf(org);
    return orgId ? this.trialStore.of(await this.actors.fromCookie(request, orgId)) : undefined;
  }

  /** The length keeps the cookie within what browsers store. */
  private ownPage(org: string, next: unknown): string {
    const url = typeof next === 'string' ? URL.parse(next, this.home) : null;
    if (url?.origin === this.home.origin && url.href.length <= 600) return url.href;
    return this.home.origin + organisationPath(org);
  }
}
