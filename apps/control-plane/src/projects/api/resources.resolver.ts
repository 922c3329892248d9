import {
  Args,
  ArgsType,
  Context,
  Field,
  Int,
  Mutation,
  Parent,
  Query,
  ResolveField,
  Resolver,
} from '@nestjs/graphql';
import {
  GangwayError,
  isJsonObject,
  type JsonObject,
  type Problem,
  resourceKey,
  type ResourceKind,
} from '#contracts';
import type { Actor } from '../../platform/permissions/actor.ts';
import {
  Allow,
  CurrentActor,
  CurrentProject,
  type ProjectRef,
} from '../../platform/permissions/allow.ts';
import { batched, type GraphqlContext } from '../../platform/graphql/context.ts';
import { JsonScalar } from '../../platform/graphql/json.scalar.ts';
import { type Page, PageArgs, pageOf } from '../../platform/graphql/pages.ts';
import { asPayload } from '../../platform/graphql/payload.ts';
import { ProjectArgs, ProjectPageArgs } from '../../platform/graphql/project-args.ts';
import { dependantsOf } from '../edits/dependants.ts';
import { Drafts } from '../edits/drafts.ts';
import { Projects } from '../resources/projects.ts';
import { findNode, resourceNode } from './resource-node.ts';
import {
  DeletedResourceConnection,
  type DeletedResourceType,
  ResourceConnection,
  ResourceKindEnum,
  ResourcePayload,
  ResourceType,
  RevisionConnection,
  type RevisionType,
} from './resource.types.ts';
import { Resources } from '../edits/resources.ts';
import { ResourceStore, type SourceRow } from '../resources/resource.store.ts';
import { RevisionStore } from '../resources/revision.store.ts';
import { offThread } from '../files/file-threads.ts';
import { securityKeys, SecurityInput } from './spec-fields.ts';

@ArgsType()
export class ResourceArgs extends ProjectArgs {
  @Field(() => ResourceKindEnum, { defaultValue: 'connector' }) kind!: ResourceKind;
  @Field() name!: string;
}

@ArgsType()
class EditArgs extends ResourceArgs {
  @Field(() => Int, {
    nullable: true,
    description: 'The version that you last read, or 0 to create. Another version is a `conflict`.',
  })
  version?: number | null;
}

@ArgsType()
export class SourceArgs extends EditArgs {
  @Field({ description: 'YAML, as in a file.' }) source!: string;
  @Field(() => String, { nullable: true, description: "A function's JavaScript." }) code?:
    string | null;
}

@Allow('project_admin')
@Resolver(() => ResourceType)
export class ResourcesResolver {
  constructor(
    private readonly store: ResourceStore,
    private readonly revisionStore: RevisionStore,
    private readonly projects: Projects,
    private readonly drafts: Drafts,
    private readonly edits: Resources,
  ) {}

  @Query(() => ResourceConnection, { description: "A project's resources, by kind and name." })
  async resources(
    @CurrentProject() ref: ProjectRef,
    @Args() page: ProjectPageArgs,
    @Args('kind', { type: () => ResourceKindEnum, nullable: true }) kind?: ResourceKind,
  ): Promise<Page<ResourceType>> {
    const project = await this.projects.state(ref);
    const { nodes, pageInfo } = await pageOf(
      page,
      kind ? project.all(kind) : project.resources,
      resourceKey,
    );
    return { nodes: nodes.map((resource) => resourceNode(project, resource)), pageInfo };
  }

  @Query(() => ResourceType, { nullable: true, description: 'One resource.' })
  async resource(
    @CurrentProject() ref: ProjectRef,
    @Args() { kind, name }: ResourceArgs,
  ): Promise<ResourceType | undefined> {
    return findNode(await this.projects.state(ref), kind, name);
  }

  @Query(() => RevisionConnection, {
    description: "A resource's history, newest first. It outlives the resource.",
  })
  revisions(
    @CurrentProject() ref: ProjectRef,
    @Args() resource: ResourceArgs,
    @Args() page: PageArgs,
  ): Promise<Page<RevisionType>> {
    return this.revisionStore.history(ref.id, resource, page);
  }

  @Query(() => DeletedResourceConnection, {
    description: 'Deleted resources of one kind, by name. `rollBackResource` restores one.',
  })
  deletedResources(
    @CurrentProject() ref: ProjectRef,
    @Args() page: ProjectPageArgs,
    @Args('kind', { type: () => ResourceKindEnum, defaultValue: 'connector' }) kind: ResourceKind,
  ): Promise<Page<DeletedResourceType>> {
    return this.revisionStore.deletions(ref.id, kind, page);
  }

  @ResolveField(() => String, {
    nullable: true,
    description: 'Its YAML, without secrets. Null for a built-in resource.',
  })
  async source(
    @Parent() node: ResourceType,
    @Context() context: GraphqlContext,
  ): Promise<string | undefined> {
    return (await this.row(node, context))?.source;
  }

  @ResolveField(() => JsonScalar, {
    description:
      "The keys of `source`, with this server's overrides applied and no defaults. `updateResource` sets them.",
  })
  async keys(
    @Parent() { project, stored }: ResourceType,
    @Context() context: GraphqlContext,
  ): Promise<JsonObject> {
    if (!stored) return {};
    return batched(context, `resource keys ${project.orgId}`, stored.id, async (ids) => {
      const { environment } = this.drafts;
      const keys = new Map<string, JsonObject>();
      for (const { id, kind, name, source } of await this.store.byIds(ids))
        keys.set(
          id,
          await offThread(project.orgId, 'writtenKeys', { kind, name, source }, environment),
        );
      return ids.map((id) => keys.get(id) ?? {});
    });
  }

  @ResolveField(() => String, { nullable: true, description: "A function's JavaScript." })
  code(@Parent() { stored }: ResourceType): string | undefined {
    return stored?.kind === 'function' ? stored.spec.code : undefined;
  }

  @ResolveField(() => [String], {
    description: 'The resources that name it, such as `flow/triage`.',
  })
  dependants(@Parent() node: ResourceType): string[] {
    return dependantsOf(node.project, node).map(resourceKey);
  }

  @ResolveField(() => Date, { nullable: true })
  async updatedAt(
    @Parent() node: ResourceType,
    @Context() context: GraphqlContext,
  ): Promise<Date | undefined> {
    return (await this.row(node, context))?.updatedAt;
  }

  @Mutation(() => ResourcePayload, {
    description:
      'Creates or replaces a resource. A new connector starts disabled unless its source says `enabled`.',
  })
  saveResource(
    @CurrentActor() actor: Actor,
    @CurrentProject() ref: ProjectRef,
    @Args() args: SourceArgs,
  ): Promise<ResourcePayload> {
    return this.saved(ref, args, () =>
      this.edits.save(actor, ref, { ...args, code: args.code ?? undefined }),
    );
  }

  @Mutation(() => ResourcePayload, {
    description: 'Sets top-level keys of a resource, keeping its comments and other keys.',
  })
  updateResource(
    @CurrentActor() actor: Actor,
    @CurrentProject() ref: ProjectRef,
    @Args() target: EditArgs,
    @Args('values', { type: () => JsonScalar, description: 'Keys as in a file. Null removes one.' })
    values: unknown,
  ): Promise<ResourcePayload> {
    return this.saved(ref, target, () => {
      if (!isJsonObject(values))
        throw new GangwayError('invalid_request', '`values` must be an object.');
      return this.edits.setKeys(actor, ref, target, values);
    });
  }

  @Mutation(() => ResourcePayload, {
    description:
      "Replaces a resource's `security` block, or removes it for null. It holds on every runtime within a second.",
  })
  setSecurity(
    @CurrentActor() actor: Actor,
    @CurrentProject() ref: ProjectRef,
    @Args() target: EditArgs,
    @Args('security', { type: () => SecurityInput, nullable: true }) security?: object | null,
  ): Promise<ResourcePayload> {
    return this.saved(ref, target, () => {
      if (security === undefined) {
        throw new GangwayError(
          'invalid_request',
          'Pass `security`. An explicit null opens the resource to everyone.',
        );
      }
      return this.edits.setKeys(actor, ref, target, { security: securityKeys(security) });
    });
  }

  @Mutation(() => ResourcePayload, {
    description:
      'Saves an earlier version as the newest. It brings back no secret and lifts no suspension. A deleted connector comes back disabled. `previewRollBack` says what else follows.',
  })
  rollBackResource(
    @CurrentActor() actor: Actor,
    @CurrentProject() ref: ProjectRef,
    @Args() target: EditArgs,
    @Args('toVersion', { type: () => Int }) toVersion: number,
  ): Promise<ResourcePayload> {
    return this.saved(ref, target, () => this.edits.rollBack(actor, ref, target, toVersion));
  }

  @Mutation(() => ResourcePayload, {
    description:
      'Deletes a resource. Each of its `dependants` either prevents that or gets a warning.',
  })
  deleteResource(
    @CurrentActor() actor: Actor,
    @CurrentProject() ref: ProjectRef,
    @Args() target: EditArgs,
  ): Promise<ResourcePayload> {
    return this.saved(ref, target, () => this.edits.remove(actor, ref, target));
  }

  private saved(
    ref: ProjectRef,
    { kind, name }: ResourceArgs,
    save: () => Promise<Problem[]>,
  ): Promise<ResourcePayload> {
    return asPayload(async () => {
      const warnings = await save();
      return { warnings, resource: findNode(await this.projects.state(ref), kind, name) };
    });
  }

  private async row(
    { stored }: ResourceType,
    context: GraphqlContext,
  ): Promise<SourceRow | undefined> {
    if (!stored) return undefined;
    return batched(context, 'resource sources', stored.id, async (ids) => {
      const rows = await this.store.byIds(ids);
      const byId = new Map(rows.map((row) => [row.id, row]));
      return ids.map((id) => byId.get(id));
    });
  }
}
