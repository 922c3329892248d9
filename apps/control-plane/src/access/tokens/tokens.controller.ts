import { Body, Controller, Get, Header, HttpCode, Post } from '@nestjs/common';
import type { JSONWebKeySet } from 'jose';
import { z } from 'zod';
import { reservedAttributes, runtimeScopes, type TokenReply } from '#contracts';
import { nestedDeeperThan } from '#mcp';
import { parse } from '#server';
import { UserStore } from '../../identity/people/user.store.ts';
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
import { Principals } from '../../projects/callers/principals.ts';
import { hostId } from './host-id.ts';

/** Attributes travel in the token, which must fit in a request's headers at any proxy. */
const maxAttributeBytes = 4096;
const maxNesting = 32;

const attributes = z
  .looseObject({
    email: z.string().nullish(),
    name: z.string().nullish(),
    groups: z.array(z.string()).nullish(),
    admin: z.boolean().nullish(),
    ...Object.fromEntries(
      reservedAttributes.map((name) => [
        name,
        z.never('Gangway sets this attribute itself').optional(),
      ]),
    ),
  })
  .refine((value) => !nestedDeeperThan(value, maxNesting), {
    error: `Expected JSON that is nested ${maxNesting} deep at most`,
    abort: true,
  })
  .refine(
    (value) => Buffer.byteLength(JSON.stringify(value)) <= maxAttributeBytes,
    `Expected at most ${maxAttributeBytes} bytes of JSON`,
  );

const tokenRequest = z.strictObject({
  external_user_id: hostId.nullish(),
  customer_id: hostId.nullish(),
  attributes: attributes.nullish(),
  scopes: z.array(z.enum(runtimeScopes)).min(1).max(runtimeScopes.length).default(['chat']),
  ttl_seconds: z.int().min(1).max(maxTokenSeconds).default(defaultTokenSeconds),
});

@Controller()
export class TokensController {
  constructor(
    private readonly keys: SigningKeys,
    private readonly tokens: RuntimeTokens,
    private readonly users: UserStore,
    private readonly principals: Principals,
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
    @CurrentActor() { credential }: Actor,
    @CurrentProject() project: ProjectRef,
    @Body() body: unknown,
  ): Promise<TokenReply> {
    const request = parse(tokenRequest, body ?? {});
    const subject = {
      sub: await this.users.embeddedId(
        project,
        request.customer_id ?? '',
        request.external_user_id ?? null,
      ),
      org: project.orgId,
      project: project.id,
      scopes: request.scopes,
      attributes: request.attributes ?? undefined,
      credential,
    };
    const { barred } = await this.principals.of(subject);
    if (barred) throw barred;
    return this.tokens.issue(subject, request.ttl_seconds);
  }
}
