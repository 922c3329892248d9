import { Body, Controller, Get, HttpCode, Post, Req, Res } from '@nestjs/common';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { z } from 'zod';
import { approvalReason, exactJson, exactText } from '#client';
import { type JsonObject, linkPath } from '#contracts';
import { parse } from '#server';
import { ConsentCookies } from '../../connections/consent/consent-cookies.ts';
import { ConsentFlow } from '../../connections/consent/consent-flow.ts';
import { personOf } from '../../connections/consent/consent-page.ts';
import { Consents } from '../../connections/consent/consents.ts';
import { urlOf } from '../../connections/targets/target.ts';
import { Actors } from '../../identity/credentials/actors.ts';
import { Allow } from '../../platform/permissions/allow.ts';
import type { Principal } from '../../platform/permissions/principal.ts';
import { Permits } from '../../projects/callers/permits.ts';
import { ApprovalLinks } from './approval-links.ts';
import { linkPage, linkPageHeaders } from './link-page.ts';

const presented = z.object({ secret: z.string().max(100) });
const answered = presented.extend({ accepted: z.boolean() });

/** The page that a link opens. It is public: the link's secret is the credential. */
@Allow('anyone')
@Controller(linkPath)
export class LinkPageController {
  constructor(
    private readonly actors: Actors,
    private readonly permits: Permits,
    private readonly consents: Consents,
    private readonly flow: ConsentFlow,
    private readonly cookies: ConsentCookies,
    private readonly approvalLinks: ApprovalLinks,
  ) {}

  @Get()
  async page(@Res() reply: FastifyReply): Promise<void> {
    await reply.headers(linkPageHeaders).send(linkPage);
  }

  /** It spends nothing, so a mail scanner that runs the page's script does no harm. */
  @Post('describe')
  @HttpCode(200)
  async describe(@Req() request: FastifyRequest, @Body() body: unknown): Promise<JsonObject> {
    this.actors.checkOrigin(request);
    const { secret } = parse(presented, body);
    const approval = await this.approvalLinks.open(secret);
    if (approval) {
      const { card, principal } = approval;
      return {
        kind: 'approval',
        ...(await this.parties(principal)),
        tool: exactText(card.name),
        connector: card.connector && card.displayName,
        account: card.account && exactText(card.account),
        thenAsks: card.thenAsks,
        reason: approvalReason([card], 'run'),
        arguments: exactJson(card.arguments),
      };
    }
    const checked = await this.consents.byTicket(secret, { byLink: true });
    return {
      kind: 'connect',
      ...(await this.parties(checked.principal)),
      connector: checked.connector.spec.displayName,
      server: new URL(urlOf(checked)).host,
    };
  }

  /** Gives where the browser goes next, if anywhere. */
  @Post('answer')
  @HttpCode(200)
  async answer(
    @Req() request: FastifyRequest,
    @Res({ passthrough: true }) reply: FastifyReply,
    @Body() body: unknown,
  ): Promise<{ url: string | null }> {
    this.actors.checkOrigin(request);
    const { secret, accepted } = parse(answered, body);
    const approval = await this.approvalLinks.open(secret);
    if (approval) {
      await this.approvalLinks.answer(approval, accepted);
      return { url: approval.returnUrl };
    }
    const checked = await this.consents.byTicket(secret, { byLink: true });
    if (!accepted) {
      await this.consents.cancel(checked);
      return { url: null };
    }
    const { url, cookie } = await this.flow.leave(checked);
    this.cookies.set(reply, checked.consent.id, cookie);
    return { url };
  }

  private async parties(principal: Principal): Promise<JsonObject> {
    const { orgName, settings } = await this.permits.projectOf(principal);
    return { organisation: orgName, product: settings.displayName, person: personOf(principal) };
  }
}
