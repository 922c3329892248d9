import { Args, ArgsType, Field, InputType, Int, Mutation, Query, Resolver } from '@nestjs/graphql';
import { defaultDriver, type JsonObject, type Problem } from '#contracts';
import { type Page, pageOf } from '../../platform/graphql/pages.ts';
import { asPayload } from '../../platform/graphql/payload.ts';
import { ProjectArgs, ProjectPageArgs } from '../../platform/graphql/project-args.ts';
import { Actor } from '../../platform/permissions/actor.ts';
import {
  Allow,
  CurrentActor,
  CurrentProject,
  type ProjectRef,
} from '../../platform/permissions/allow.ts';
import { Resources } from '../edits/resources.ts';
import { Projects } from '../resources/projects.ts';
import { findNode, resourceNode } from './resource-node.ts';
import { ConnectorConnection, ConnectorPayload, ConnectorType } from './resource.types.ts';
import { fileKeys, KeyFields } from './spec-fields.ts';

@InputType({
  description: 'The keys of a connector. An absent field is left alone, and null removes it.',
})
@KeyFields('connector')
class ConnectorInput {}

@ArgsType()
class SlugArgs extends ProjectArgs {
  @Field({ description: "The connector's slug." }) slug!: string;
}

@ArgsType()
class SaveArgs extends SlugArgs {
  @Field(() => String, {
    nullable: true,
    description: 'The digest of an uploaded document, as the file that `openapi` names.',
  })
  document?: string | null;
}

@Allow('project_admin')
@Resolver()
export class ConnectorsResolver {
  constructor(
    private readonly projects: Projects,
    private readonly edits: Resources,
  ) {}

  @Query(() => ConnectorConnection, { description: "A project's connectors, by slug." })
  async connectors(
    @CurrentProject() ref: ProjectRef,
    @Args() page: ProjectPageArgs,
  ): Promise<Page<ConnectorType>> {
    const project = await this.projects.state(ref);
    const { nodes, pageInfo } = await pageOf(
      page,
      [...project.connectors.values()],
      ({ name }) => name,
    );
    return {
      nodes: nodes.map((connector) => resourceNode(project, connector) as ConnectorType),
      pageInfo,
    };
  }

  @Query(() => ConnectorType, { nullable: true, description: 'One connector.' })
  async connector(
    @CurrentProject() ref: ProjectRef,
    @Args() { slug }: SlugArgs,
  ): Promise<ConnectorType | undefined> {
    return this.find(ref, slug);
  }

  @Mutation(() => ConnectorPayload, {
    description:
      'Adds a connector, disabled unless `enabled` says otherwise. Its slug is permanent.',
  })
  createConnector(
    @CurrentActor() actor: Actor,
    @CurrentProject() ref: ProjectRef,
    @Args() { slug, document }: SaveArgs,
    @Args('input') input: ConnectorInput,
  ): Promise<ConnectorPayload> {
    const values = { driver: defaultDriver, ...fileKeys('connector', input) };
    return this.saved(ref, slug, () =>
      this.setKeys(actor, ref, { name: slug, version: 0 }, values, document),
    );
  }

  @Mutation(() => ConnectorPayload, {
    description:
      'Changes some keys of a connector. A new `url` ends its grants and clears its token.',
  })
  updateConnector(
    @CurrentActor() actor: Actor,
    @CurrentProject() ref: ProjectRef,
    @Args() { slug, document }: SaveArgs,
    @Args('input') input: ConnectorInput,
    @Args('version', {
      type: () => Int,
      nullable: true,
      description: 'The version that you last read.',
    })
    version?: number,
  ): Promise<ConnectorPayload> {
    return this.saved(ref, slug, () =>
      this.setKeys(actor, ref, { name: slug, version }, fileKeys('connector', input), document),
    );
  }

  @Mutation(() => ConnectorPayload, {
    description: 'Stops all calls to a connector, or lets them resume. Grants stay.',
  })
  suspendConnector(
    @CurrentActor() actor: Actor,
    @CurrentProject() ref: ProjectRef,
    @Args() { slug }: SlugArgs,
    @Args('suspended', { type: () => Boolean, defaultValue: true }) suspended: boolean,
  ): Promise<ConnectorPayload> {
    return this.saved(ref, slug, () =>
      this.edits.suspendConnector(actor, ref, slug, suspended).then(() => []),
    );
  }

  private async setKeys(
    actor: Actor,
    ref: ProjectRef,
    target: { name: string; version?: number },
    values: JsonObject,
    document?: string | null,
  ): Promise<Problem[]> {
    const source = await this.edits.withKeys(ref, { kind: 'connector', ...target }, values);
    return this.edits.save(actor, ref, { ...source, code: document ?? source.code });
  }

  private async find(ref: ProjectRef, slug: string): Promise<ConnectorType | undefined> {
    return findNode(await this.projects.state(ref), 'connector', slug) as ConnectorType | undefined;
  }

  private saved(
    ref: ProjectRef,
    slug: string,
    save: () => Promise<Problem[]>,
  ): Promise<ConnectorPayload> {
    return asPayload(async () => ({
      warnings: await save(),
      connector: await this.find(ref, slug),
    }));
  }
}
