import {
  Body,
  Controller,
  Get,
  Header,
  HttpCode,
  Inject,
  Param,
  Post,
  Req,
  Res,
} from '@nestjs/common';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { z } from 'zod';
import { consentPath, GangwayError, type JsonObject, linkCodeParameter } from '#contracts';
import { clientMetadata } from '#mcp/oauth';
import { type ControlPlaneSettings, parse, SETTINGS } from '#server';
import { Actors } from '../../identity/credentials/actors.ts';
import { Allow } from '../../platform/permissions/allow.ts';
import { RegistrationStore } from '../grants/registration.store.ts';
import { callbackPath, clientDocumentsPath } from '../grants/registrations.ts';
import { urlOf } from '../targets/target.ts';
import { ConsentCookies } from './consent-cookies.ts';
import { ConsentFlow } from './consent-flow.ts';
import { consentPage, outcomePage, pageHeaders, personOf } from './consent-page.ts';
import { ConsentStore } from './consent.store.ts';
import { type CheckedConsent, Consents } from './consents.ts';
import { verifyOpener } from './opener.ts';

const origin = z.string().regex(/^[!-~]{1,300}$/);
const presented = z.object({ ticket: z.string().max(100), origin, hostOrigin: origin.optional() });

/** The popup and the callback. They are public: a ticket, and then a cookie, is the credential. */
@Allow('anyone')
@Controller()
export class ConsentController {
  private readonly origin: string;

  constructor(
    @Inject(SETTINGS) settings: ControlPlaneSettings,
    private readonly registrations: RegistrationStore,
    private readonly store: ConsentStore,
    private readonly actors: Actors,
    private readonly consents: Consents,
    private readonly flow: ConsentFlow,
    private readonly cookies: ConsentCookies,
  ) {
    this.origin = new URL(settings.public_url).origin;
  }

  @Get(consentPath)
  async page(@Res() reply: FastifyReply): Promise<void> {
    await reply.headers(pageHeaders).send(consentPage);
  }

  @Post(`${consentPath}/describe`)
  @HttpCode(200)
  async describe(@Req() request: FastifyRequest, @Body() body: unknown): Promise<JsonObject> {
    const { checked, openedBy } = await this.admit(request, body);
    const { project, connector, principal, account } = checked;
    return {
      connector: connector.spec.displayName,
      server: new URL(urlOf(checked)).host,
      organisation: project.orgName,
      person: personOf(principal) ?? `Your account at ${openedBy}`,
      openedBy,
      shared: account.userId === null,
    };
  }

  @Post(`${consentPath}/continue`)
  @HttpCode(200)
  async proceed(
    @Req() request: FastifyRequest,
    @Res({ passthrough: true }) reply: FastifyReply,
    @Body() body: unknown,
  ): Promise<{ url: string }> {
    const { checked } = await this.admit(request, body);
    const { url, cookie } = await this.flow.leave(checked);
    this.cookies.set(reply, checked.consent.id, cookie);
    return { url };
  }

  @Post(`${consentPath}/cancel`)
  @HttpCode(200)
  async cancel(@Req() request: FastifyRequest, @Body() body: unknown): Promise<JsonObject> {
    const { checked } = await this.admit(request, body);
    await this.consents.cancel(checked);
    return {};
  }

  @Get(callbackPath)
  async callback(@Req() request: FastifyRequest, @Res() reply: FastifyReply): Promise<void> {
    const query = new URL(request.url, this.origin).searchParams;
    const status = await this.flow.comeBack(query, (id) => this.cookies.read(request, id));
    const { consentId, held } = status;
    if (consentId && status.state !== 'pending') this.cookies.clear(reply, consentId);
    if (held?.returnUrl) {
      const url = new URL(held.returnUrl);
      url.searchParams.set(linkCodeParameter, held.code);
      return void (await reply.headers(pageHeaders).redirect(url.href, 303));
    }
    const failed = status.state === 'failed' || status.state === 'expired';
    await reply
      .status(failed ? 400 : 200)
      .headers(pageHeaders)
      .send(outcomePage(status));
  }

  /** A client ID metadata document. Its URL is the client's ID, so each connector has its own. */
  @Get(`${clientDocumentsPath}/:connectorId`)
  @Header('cache-control', 'public, max-age=300')
  async clientDocument(@Param('connectorId') connectorId: string): Promise<JsonObject> {
    const registration =
      z.uuid().safeParse(connectorId).success &&
      (await this.registrations.newestWithDocument(connectorId));
    if (!registration) throw new GangwayError('not_found', 'There is no such client.');
    return { client_id: registration.clientId, ...clientMetadata(registration.redirectUri) };
  }

  /** Only the popup's own script may present a ticket, so only it can say who its opener is. */
  private async admit(
    request: FastifyRequest,
    body: unknown,
  ): Promise<{ checked: CheckedConsent; openedBy: string }> {
    this.actors.checkOrigin(request);
    const { ticket, ...opener } = parse(presented, body);
    const checked = await this.consents.byTicket(ticket);
    const actor = await this.actors.fromCookie(request, checked.principal.orgId);
    try {
      return { checked, openedBy: verifyOpener(checked, { ...opener, actor }, this.origin) };
    } catch (error) {
      await this.store.fail({ id: checked.consent.id }, (error as Error).message);
      throw error;
    }
  }
}
