import { Body, Controller, Get, Header, HttpCode, Param, Post, Req, Res } from '@nestjs/common';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { z } from 'zod';
import { type ClientRequestView, errorStatus } from '#contracts';
import { parse, publicError } from '#server';
import { outcomePage, pageHeaders } from '../../connections/consent/consent-page.ts';
import { SignInThrottle } from '../../identity/sign-in/sign-in-throttle.ts';
import type { Actor } from '../../platform/permissions/actor.ts';
import { Allow, CurrentActor } from '../../platform/permissions/allow.ts';
import { browserUser, BrowserUsers, typedName } from '../tokens/browser-users.ts';
import { ClientRequests } from './client-requests.ts';
import { oauthPaths } from './protocol.ts';

const answer = z.strictObject({
  ...browserUser,
  allow: z.strictObject({ project: typedName, name: typedName }).optional(),
});

/** The browser's part of an MCP client's sign-in. */
@Controller()
export class AuthorizeController {
  constructor(
    private readonly throttle: SignInThrottle,
    private readonly users: BrowserUsers,
    private readonly requests: ClientRequests,
  ) {}

  @Allow('anyone')
  @Get(oauthPaths.authorize)
  async authorize(@Req() request: FastifyRequest, @Res() reply: FastifyReply): Promise<void> {
    try {
      await this.throttle.limitClients(request.ip, 'sign-ins');
      const location = await this.requests.open(new URL(request.url, 'http://host').searchParams);
      await reply.header('cache-control', 'no-store').redirect(location, 303);
    } catch (cause) {
      const { code, message } = publicError(cause, request.id);
      const page = outcomePage({ state: 'failed', message });
      await reply.status(errorStatus[code]).headers(pageHeaders).send(page);
    }
  }

  @Allow('member')
  @Post('/v1/session/client-requests/:id')
  @HttpCode(200)
  async view(
    @CurrentActor() actor: Actor,
    @Param('id') id: string,
    @Body() body: unknown,
  ): Promise<ClientRequestView> {
    return this.requests.view(actor, await this.users.idOf(actor, body), id);
  }

  @Allow('member')
  @Post('/v1/session/client-requests/:id/answer')
  @HttpCode(200)
  @Header('cache-control', 'no-store')
  async answer(
    @CurrentActor() actor: Actor,
    @Param('id') id: string,
    @Body() body: unknown,
  ): Promise<{ url: string }> {
    const userId = await this.users.idOf(actor, body);
    const { allow } = parse(answer, body);
    return { url: await this.requests.answer(actor, userId, id, allow) };
  }
}
