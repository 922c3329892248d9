import { Args, Mutation, Query, Resolver } from '@nestjs/graphql';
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
import { OrganisationStore } from './organisation.store.ts';
import { Organisations } from './organisations.ts';
import {
  Organisation,
  OrganisationPayload,
  Project,
  ProjectConnection,
  ProjectPayload,
} from './organisations.types.ts';
import { ProjectRegister } from './project-register.ts';

@Resolver()
export class OrganisationsResolver {
  constructor(
    private readonly organisations: Organisations,
    private readonly store: OrganisationStore,
    private readonly register: ProjectRegister,
  ) {}

  @Allow('caller')
  @Query(() => Organisation, { description: "The caller's organisation." })
  organisation(@CurrentActor() actor: Actor): Promise<Organisation> {
    return this.store.get(actor.orgId);
  }

  @Allow('caller')
  @Query(() => ProjectConnection, {
    description: "The organisation's projects, by slug. A token for one project sees that one.",
  })
  projects(@CurrentActor() actor: Actor, @Args() page: PageArgs): Promise<Page<Project>> {
    return this.register.list(actor, page);
  }

  @Allow('org_admin')
  @Mutation(() => OrganisationPayload, { description: 'Changes the name. The slug stays.' })
  renameOrganisation(
    @CurrentActor() actor: Actor,
    @Args('name') name: string,
  ): Promise<OrganisationPayload> {
    return asPayload(async () => ({ organisation: await this.organisations.rename(actor, name) }));
  }

  @Allow('org_admin')
  @Mutation(() => OrganisationPayload, {
    description: 'Stops every chat and call of the organisation within a second, or lifts that.',
  })
  setOrganisationSuspended(
    @CurrentActor() actor: Actor,
    @Args('suspended') suspended: boolean,
  ): Promise<OrganisationPayload> {
    return asPayload(async () => ({
      organisation: await this.organisations.setSuspended(actor, suspended),
    }));
  }

  @Allow('org_admin')
  @Mutation(() => Payload, {
    description:
      'Deletes the organisation and all its data, its audit log too, and revokes its grants.',
  })
  deleteOrganisation(
    @CurrentActor() actor: Actor,
    @Args('confirm', { description: "The organisation's slug." }) confirm: string,
  ): Promise<Payload> {
    return asPayload(() => this.organisations.delete(actor, confirm));
  }

  @Allow('org_admin')
  @Mutation(() => ProjectPayload, { description: 'Makes an empty project.' })
  createProject(@CurrentActor() actor: Actor, @Args('slug') slug: string): Promise<ProjectPayload> {
    return asPayload(async () => ({ project: await this.register.create(actor, slug) }));
  }

  @Allow('project_admin')
  @Mutation(() => ProjectPayload, {
    description: 'Stops every chat and call of a project within a second, or lifts that.',
  })
  setProjectSuspended(
    @CurrentActor() actor: Actor,
    @CurrentProject() project: ProjectRef,
    @Args() _project: ProjectArgs,
    @Args('suspended') suspended: boolean,
  ): Promise<ProjectPayload> {
    return asPayload(async () => ({
      project: await this.register.setSuspended(actor, project, suspended),
    }));
  }

  @Allow('org_admin')
  @Mutation(() => Payload, {
    description:
      'Deletes a project and all its data, its audit records too, and revokes its grants.',
  })
  deleteProject(@CurrentActor() actor: Actor, @Args('project') slug: string): Promise<Payload> {
    return asPayload(() => this.register.delete(actor, slug));
  }
}
