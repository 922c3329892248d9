import {
  Body,
  Controller,
  Delete,
  Get,
  Header,
  HttpCode,
  Inject,
  Post,
  Query,
  Req,
  Res,
} from '@nestjs/common';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { z } from 'zod';
import type { SessionSummary, SignInLink, SignInMethods } from '#contracts';
import { parse, SETTINGS, type Settings } from '#server';
import { Allow } from '../../platform/permissions/allow.ts';
import { Actors } from '../credentials/actors.ts';
import { Sessions } from '../credentials/sessions.ts';
import { SignInLinkStore } from '../people/sign-in-link.store.ts';
import { SsoRequirementStore } from '../people/sso-requirement.store.ts';
import { Passwords, typedSlug } from './passwords.ts';
import { SignInThrottle } from './sign-in-throttle.ts';
import { SsoProviderStore } from './sso-provider.store.ts';
import { SsoProviders } from './sso-providers.ts';
import { SsoRequirements } from './sso-requirements.ts';

const secret = z.strictObject({ token: z.string() });

/** Each write checks its origin, or another site could sign a visitor in to an account of its own. */
@Allow('anyone')
@Controller('/v1')
export class SignInController {
  constructor(
    @Inject(SETTINGS) private readonly settings: Settings,
    private readonly actors: Actors,
    private readonly sessions: Sessions,
    private readonly passwords: Passwords,
    private readonly links: SignInLinkStore,
    private readonly throttle: SignInThrottle,
    private readonly providers: SsoProviders,
    private readonly store: SsoProviderStore,
    private readonly requirements: SsoRequirements,
    private readonly requirementStore: SsoRequirementStore,
  ) {}

  @Get('sign-in/methods')
  async methods(@Query('organisation') organisation: unknown): Promise<SignInMethods> {
    const slug = typedSlug.safeParse(organisation).data;
    const provider = slug && (await this.store.forSlug(slug));
    return {
      ssoUrl: provider ? this.providers.urls(slug).signInUrl : undefined,
      ssoRequired: provider && (await this.requirementStore.of(provider.orgId)) ? true : undefined,
      mail: this.settings.smtp.host ? true : undefined,
      dev: this.settings.dev ? true : undefined,
    };
  }

  @Post('sign-in/password')
  @HttpCode(204)
  async password(
    @Req() request: FastifyRequest,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<void> {
    this.actors.checkOrigin(request);
    await this.passwords.signIn(request, reply);
  }

  @Post('sign-in/link')
  @HttpCode(200)
  async link(@Req() request: FastifyRequest, @Body() body: unknown): Promise<SignInLink> {
    const { token } = parse(secret, body);
    const { id, orgId, ...link } = await this.throttle.limit(request.ip, undefined, () =>
      this.links.memberOf(token),
    );
    return { ...link, ...(await this.methods(link.organisation.slug)) };
  }

  @Post('sign-in/link/accept')
  @HttpCode(204)
  async accept(
    @Req() request: FastifyRequest,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<void> {
    this.actors.checkOrigin(request);
    await this.passwords.acceptLink(request, reply);
  }

  @Post('sign-in/recover')
  @HttpCode(200)
  recover(@Req() request: FastifyRequest): Promise<{ url: string }> {
    this.actors.checkOrigin(request);
    const { token } = parse(secret, request.body);
    return this.throttle.limit(request.ip, undefined, () => this.requirements.recover(token));
  }

  @Get('sessions')
  @Header('cache-control', 'no-store')
  async list(@Req() request: FastifyRequest): Promise<{ sessions: SessionSummary[] }> {
    const sessions = (await this.sessions.of(request)).map(({ organisation, member }) => ({
      organisation,
      user: { id: member.id, email: member.email },
    }));
    return { sessions };
  }

  @Delete('session')
  @HttpCode(204)
  async signOut(
    @Req() request: FastifyRequest,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<void> {
    this.actors.checkOrigin(request);
    await this.sessions.end(request, reply);
  }
}
