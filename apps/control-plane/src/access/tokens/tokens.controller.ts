import { Body, Controller, Get, Header, HttpCode, Post } from '@nestjs/common';
import type { JSONWebKeySet } from 'jose';
import { z } from 'zod';
import { runtimeScopes, type TokenReply } from '#contracts';
import { parse } from '#server';
import {
  defaultTokenSeconds,
  RuntimeTokens,
} from '../../identity/runtime-tokens/runtime-tokens.ts';
import {
  keySetCacheSeconds,
  maxTokenSeconds,
  SigningKeys,
} from '../../identity/runtime-tokens/signing-keys.ts';
import type { Actor } from '../../platform/permissions/actor.ts';
import {
  Allow,
  CurrentActor,
  CurrentProject,
  type ProjectRef,
} from '../../platform/permissions/allow.ts';
import { vouchedUser, VouchedUsers } from './vouched-users.ts';

const tokenRequest = vouchedUser.extend({
  scopes: z.array(z.enum(runtimeScopes)).min(1).max(runtimeScopes.length).default(['chat']),
  ttl_seconds: z.int().min(1).max(maxTokenSeconds).default(defaultTokenSeconds),
});

@Controller()
export class TokensController {
  constructor(
    private readonly keys: SigningKeys,
    private readonly tokens: RuntimeTokens,
    private readonly users: VouchedUsers,
  ) {}

  @Allow('anyone')
  @Get('/.well-known/jwks.json')
  @Header('cache-control', `public, max-age=${keySetCacheSeconds}`)
  async keySet(): Promise<JSONWebKeySet> {
    return (await this.keys.keySet()).published;
  }

  @Allow('host')
  @Post('/v1/orgs/:org/projects/:project/tokens')
  @HttpCode(200)
  @Header('cache-control', 'no-store')
  async issue(
    @CurrentActor() actor: Actor,
    @CurrentProject() project: ProjectRef,
    @Body() body: unknown,
  ): Promise<TokenReply> {
    const request = parse(tokenRequest, body ?? {});
    const { subject } = await this.users.principal(actor, project, request, request.scopes);
    return this.tokens.issue(subject, request.ttl_seconds);
  }
}
