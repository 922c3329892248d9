import { Args, ID, Mutation, Query, Resolver } from '@nestjs/graphql';
import { type Page, PageArgs } from '../../platform/graphql/pages.ts';
import { asPayload, Payload } from '../../platform/graphql/payload.ts';
import { ProjectArgs } from '../../platform/graphql/project-args.ts';
import type { Actor } from '../../platform/permissions/actor.ts';
import {
  Allow,
  CurrentActor,
  CurrentProject,
  type ProjectRef,
} from '../../platform/permissions/allow.ts';
import { ApiTokenStore } from './api-token.store.ts';
import { ApiTokens } from './api-tokens.ts';
import { type ApiToken, ApiTokenConnection, TokenInput, TokenPayload } from './api-tokens.types.ts';

@Resolver()
export class ApiTokensResolver {
  constructor(
    private readonly tokens: ApiTokens,
    private readonly store: ApiTokenStore,
  ) {}

  @Allow('member')
  @Query(() => ApiTokenConnection, { description: "The caller's personal tokens, by name." })
  myTokens(@CurrentActor() actor: Actor, @Args() page: PageArgs): Promise<Page<ApiToken>> {
    return this.store.page(actor.orgId, { userId: actor.member!.id }, page);
  }

  @Allow('org_admin')
  @Query(() => ApiTokenConnection, { description: "One member's personal tokens, by name." })
  personalTokens(
    @CurrentActor() actor: Actor,
    @Args('person', { type: () => ID }) userId: string,
    @Args() page: PageArgs,
  ): Promise<Page<ApiToken>> {
    return this.store.page(actor.orgId, { userId }, page);
  }

  @Allow('org_admin')
  @Query(() => ApiTokenConnection, {
    description: "Every service token, by name, the projects' too.",
  })
  organisationTokens(
    @CurrentActor() actor: Actor,
    @Args() page: PageArgs,
  ): Promise<Page<ApiToken>> {
    return this.store.page(actor.orgId, { userId: null }, page);
  }

  @Allow('project_admin')
  @Query(() => ApiTokenConnection, { description: "A project's service tokens, by name." })
  serviceTokens(
    @CurrentProject() project: ProjectRef,
    @Args() _project: ProjectArgs,
    @Args() page: PageArgs,
  ): Promise<Page<ApiToken>> {
    return this.store.page(project.orgId, { userId: null, projectId: project.id }, page);
  }

  @Allow('member')
  @Mutation(() => TokenPayload, { description: 'Makes a token that acts as the caller.' })
  createPersonalToken(
    @CurrentActor() actor: Actor,
    @Args('input') input: TokenInput,
    @Args('project', {
      type: () => String,
      nullable: true,
      description: 'Limits it to one project.',
    })
    project?: string | null,
  ): Promise<TokenPayload> {
    return asPayload(() => this.tokens.createPersonal(actor, project ?? undefined, input));
  }

  @Allow('project_admin')
  @Mutation(() => TokenPayload, {
    description: "Makes a service token for one project's host or its deploys.",
  })
  createServiceToken(
    @CurrentActor() actor: Actor,
    @CurrentProject() project: ProjectRef,
    @Args() _project: ProjectArgs,
    @Args('input') input: TokenInput,
  ): Promise<TokenPayload> {
    return asPayload(() => this.tokens.createService(actor, project.id, input));
  }

  @Allow('org_admin')
  @Mutation(() => TokenPayload, {
    description: 'Makes a service token for the whole organisation.',
  })
  createOrganisationToken(
    @CurrentActor() actor: Actor,
    @Args('input') input: TokenInput,
  ): Promise<TokenPayload> {
    return asPayload(() => this.tokens.createService(actor, null, input));
  }

  @Allow('caller')
  @Mutation(() => Payload, {
    description:
      "Ends a token: one of the caller's own, a service token of a project that they manage, or as an org admin any.",
  })
  revokeToken(
    @CurrentActor() actor: Actor,
    @Args('id', { type: () => ID }) id: string,
  ): Promise<Payload> {
    return asPayload(() => this.tokens.revoke(actor, id));
  }
}
