import { Args, ArgsType, Field, InputType, Int, Mutation, Query, Resolver } from '@nestjs/graphql';
import { authModeNames, defaultDriver, type JsonObject, type Problem } from '#contracts';
import { snakeCase } from '../../platform/database/columns.ts';
import { type Page, pageOf } from '../../platform/graphql/pages.ts';
import { attempt } from '../../platform/graphql/payload.ts';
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
import { findNode, resourceNode, securityKeys } from './resource-node.ts';
import {
  ConnectorConnection,
  ConnectorPayload,
  ConnectorType,
  SecurityType,
} from './resource.types.ts';

const optional = (description?: string): PropertyDecorator =>
  Field(() => String, { nullable: true, description });
const flag = (): PropertyDecorator => Field(() => Boolean, { nullable: true });

@InputType({
  description:
    'The common keys of a connector. An absent field is left alone, and null removes it. `updateResource` sets any other key.',
})
class ConnectorInput {
  @optional("The server's Streamable HTTP endpoint. Changing it ends grants and clears the token.")
  url?: string;
  @optional() displayName?: string;
  @optional() aiInstructions?: string;
  @optional(`One of ${authModeNames.join(', ')}.`) auth?: string;
  @optional('Sealed at once, and never returned.') token?: string;
  @optional() tokenHeader?: string;
  @optional() oauthClientId?: string;
  @optional('Sealed at once, and never returned.') oauthClientSecret?: string;
  @Field(() => [String], { nullable: true }) oauthScopes?: string[];
  @flag() enabled?: boolean;
  @flag() liveUpdates?: boolean;
  @flag() reviewChanges?: boolean;
  @optional('`allow` or `deny`.') exposed?: string;
  @optional('A duration, such as `30m`.') refreshInterval?: string;
  @optional('A duration, such as `60s`.') timeout?: string;
  @Field(() => SecurityType, { nullable: true }) security?: SecurityType | null;
}

function fileKeys({ security, ...fields }: ConnectorInput): JsonObject {
  const entries: unknown[][] = Object.entries(fields).map(([key, value]) => [
    snakeCase(key),
    value,
  ]);
  if (security !== undefined) entries.push(['security', securityKeys(security)]);
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
}

@ArgsType()
class SlugArgs extends ProjectArgs {
  @Field({ description: "The connector's slug." }) slug!: string;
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
    @Args() { slug }: SlugArgs,
    @Args('input') input: ConnectorInput,
  ): Promise<ConnectorPayload> {
    const values = { driver: defaultDriver, ...fileKeys(input) };
    return this.saved(ref, slug, () =>
      this.edits.setKeys(actor, ref, { kind: 'connector', name: slug, version: 0 }, values),
    );
  }

  @Mutation(() => ConnectorPayload, { description: 'Changes some keys of a connector.' })
  updateConnector(
    @CurrentActor() actor: Actor,
    @CurrentProject() ref: ProjectRef,
    @Args() { slug }: SlugArgs,
    @Args('input') input: ConnectorInput,
    @Args('version', {
      type: () => Int,
      nullable: true,
      description: 'The version that you last read.',
    })
    version?: number,
  ): Promise<ConnectorPayload> {
    return this.saved(ref, slug, () =>
      this.edits.setKeys(actor, ref, { kind: 'connector', name: slug, version }, fileKeys(input)),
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

  private async find(ref: ProjectRef, slug: string): Promise<ConnectorType | undefined> {
    return findNode(await this.projects.state(ref), 'connector', slug) as ConnectorType | undefined;
  }

  private saved(
    ref: ProjectRef,
    slug: string,
    save: () => Promise<Problem[]>,
  ): Promise<ConnectorPayload> {
    return attempt(async () => ({ warnings: await save(), connector: await this.find(ref, slug) }));
  }
}
