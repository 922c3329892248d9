import {
  Args,
  ArgsType,
  Field,
  InputType,
  Int,
  Mutation,
  ObjectType,
  Query,
  Resolver,
} from '@nestjs/graphql';
import type { ResourceKind } from '#contracts';
import type { Actor } from '../../platform/permissions/actor.ts';
import {
  Allow,
  CurrentActor,
  CurrentProject,
  type ProjectRef,
} from '../../platform/permissions/allow.ts';
import { Connection, type Page, pageOf } from '../../platform/graphql/pages.ts';
import { asPayload, Payload, ProblemType } from '../../platform/graphql/payload.ts';
import { ProjectArgs, ProjectPageArgs } from '../../platform/graphql/project-args.ts';
import { variableReaders } from '../edits/dependants.ts';
import { Deploys } from '../edits/deploys.ts';
import { ResourceKindEnum } from './resource.types.ts';
import { type VariableEdits, Variables } from '../edits/variables.ts';
import { Projects } from '../resources/projects.ts';
import { VariableStore } from '../resources/variable.store.ts';

@InputType({ description: 'One file of a project folder.' })
class ResourceInput {
  @Field(() => ResourceKindEnum) kind!: ResourceKind;
  @Field() name!: string;
  @Field({ description: 'YAML.' }) source!: string;
  @Field(() => String, {
    nullable: true,
    description: "A function's JavaScript, or the digest of a connector's uploaded OpenAPI file.",
  })
  code?: string | null;
  @Field(() => Int, {
    nullable: true,
    description: 'The version that the file was pulled at. Edits up to it are no conflict.',
  })
  baseVersion?: number | null;
}

@InputType({ description: 'A value for `.env.NAME`.' })
class VariableInput {
  @Field() name!: string;
  @Field(() => String, { nullable: true, description: 'Null removes the variable.' }) value?:
    string | null;
}

@ArgsType()
class VariableArgs extends ProjectArgs {
  @Field(() => [VariableInput]) variables!: VariableInput[];
}

@ArgsType()
class DeployArgs extends ProjectArgs {
  @Field(() => [ResourceInput], { description: 'The whole folder.' }) resources!: ResourceInput[];
  @Field(() => [VariableInput], { nullable: true, description: 'Set in the same transaction.' })
  variables?: VariableInput[] | null;
  @Field({ defaultValue: false, description: 'Report the changes, and make none.' })
  dryRun!: boolean;
  @Field({ defaultValue: false, description: 'Overwrite edits that were made through the API.' })
  force!: boolean;
}

@ObjectType('ResourceChange', { description: 'What a deploy does to one resource.' })
class ResourceChangeType {
  @Field(() => ResourceKindEnum) kind!: ResourceKind;
  @Field() name!: string;
  @Field({ description: '`create`, `update` or `delete`.' }) action!: string;
  @Field() diff!: string;
}

@ObjectType({ description: 'The outcome of a deploy.' })
class DeployPayload extends Payload {
  @Field(() => [ResourceChangeType], { nullable: true }) changes?: ResourceChangeType[];
  @Field(() => [ProblemType], { nullable: true }) warnings?: ProblemType[];
}

@ObjectType('Variable', { description: 'A sealed variable. No query returns its value.' })
class VariableType {
  @Field() name!: string;
  @Field() updatedAt!: Date;
  @Field(() => [String], { description: 'The resources that read it, such as `model/default`.' })
  dependants!: string[];
}

const VariableConnection = Connection(VariableType, 'Variable');

function editsOf(variables: VariableInput[]): VariableEdits {
  return Object.fromEntries(variables.map(({ name, value }) => [name, value ?? null]));
}

@Allow('project_admin')
@Resolver()
export class DeploysResolver {
  constructor(
    private readonly store: VariableStore,
    private readonly deploys: Deploys,
    private readonly edits: Variables,
    private readonly projects: Projects,
  ) {}

  @Mutation(() => DeployPayload, {
    description:
      'Makes a project match a folder, atomically. A resource that an earlier deploy brought and this one lacks is deleted; one that was made through the API stays.',
  })
  deploy(
    @CurrentActor() actor: Actor,
    @CurrentProject() project: ProjectRef,
    @Args() args: DeployArgs,
  ): Promise<DeployPayload> {
    return asPayload(() =>
      this.deploys.deploy(actor, project, {
        sources: args.resources.map((source) => ({ ...source, code: source.code ?? undefined })),
        variables: args.variables ? editsOf(args.variables) : undefined,
        edits: args.force ? 'overwrite' : 'refuse',
        dryRun: args.dryRun,
      }),
    );
  }

  @Query(() => VariableConnection, { description: "The names of a project's variables." })
  async variables(
    @CurrentProject() project: ProjectRef,
    @Args() page: ProjectPageArgs,
  ): Promise<Page<VariableType>> {
    const readers = variableReaders(await this.projects.state(project));
    const variables = (await this.store.names(project.id)).map(({ name, updatedAt }) => ({
      name,
      updatedAt,
      dependants: readers.get(name) ?? [],
    }));
    return pageOf(page, variables, ({ name }) => name);
  }

  @Mutation(() => Payload, { description: 'Sets or removes variables, and leaves the others.' })
  setVariables(
    @CurrentActor() actor: Actor,
    @CurrentProject() project: ProjectRef,
    @Args() args: VariableArgs,
  ): Promise<Payload> {
    return asPayload(() => this.edits.set(actor, project, editsOf(args.variables)));
  }
}
