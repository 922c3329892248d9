import { Args, Context, Parent, ResolveField, Resolver } from '@nestjs/graphql';
import { addressOf, connectorPath, GangwayError } from '#contracts';
import { batched, type GraphqlContext } from '../../platform/graphql/context.ts';
import { type Page, readPage } from '../../platform/graphql/pages.ts';
import { ConnectorType } from '../../projects/api/resource.types.ts';
import {
  ConnectorStatusType,
  PendingDefinitionType,
  RemoteToolConnection,
  RemoteToolType,
  ServerInstructionsType,
  ToolChangeConnection,
  ToolChangesArgs,
  type ToolChangeType,
  ToolCountsType,
  ToolsArgs,
} from './catalog.types.ts';
import { ConnectorStatuses } from './connector-statuses.ts';
import { listersOf } from '../tools/path-references.ts';
import { ToolReader } from './tool-reader.ts';

@Resolver(() => ConnectorType)
export class ConnectorCatalogResolver {
  constructor(
    private readonly statuses: ConnectorStatuses,
    private readonly reader: ToolReader,
  ) {}

  @ResolveField(() => String, {
    description: "What its tools' paths begin with, such as `/mcp/linear/`.",
  })
  toolsPath(@Parent() { stored }: ConnectorType): string {
    return connectorPath(addressOf(stored));
  }

  @ResolveField(() => ConnectorStatusType, { description: 'How discovery stands, and why.' })
  status(
    @Parent() { project, stored }: ConnectorType,
    @Context() context: GraphqlContext,
  ): Promise<ConnectorStatusType> {
    return batched(context, 'connector statuses', { project, connector: stored }, (targets) =>
      this.statuses.of(targets),
    );
  }

  @ResolveField(() => ToolCountsType, { description: 'How many tools are in each state.' })
  toolCounts(
    @Parent() { stored }: ConnectorType,
    @Context() context: GraphqlContext,
  ): Promise<ToolCountsType> {
    return batched(context, 'tool counts', stored, (connectors) => this.reader.counts(connectors));
  }

  @ResolveField(() => [ServerInstructionsType], {
    description:
      "The server's own. Users' listings may hold several: up to ten, pending ones first.",
  })
  instructions(
    @Parent() { stored }: ConnectorType,
    @Context() context: GraphqlContext,
  ): Promise<ServerInstructionsType[]> {
    return batched(context, 'instructions', stored, (connectors) =>
      this.reader.instructions(connectors),
    );
  }

  @ResolveField(() => RemoteToolConnection, {
    description: "The union of all users' listings, by name.",
  })
  tools(
    @Parent() { project, stored }: ConnectorType,
    @Args() args: ToolsArgs,
    @Context() context: GraphqlContext,
  ): Promise<Page<RemoteToolType>> {
    return readPage<RemoteToolType>(
      args,
      ({ name }) => name,
      (limit, after) =>
        batched(context, `tools ${JSON.stringify(args)}`, stored, (connectors) =>
          this.reader.tools(connectors, { ...args, limit, after }),
        ).then((tools) =>
          tools.map((tool) => ({ ...tool, dependants: listersOf(project, tool.path) })),
        ),
    );
  }

  @ResolveField(() => ToolChangeConnection, {
    description: 'Newest first. The last 100 of each tool are kept.',
  })
  toolChanges(
    @Parent() { stored }: ConnectorType,
    @Args() args: ToolChangesArgs,
    @Context() context: GraphqlContext,
  ): Promise<Page<ToolChangeType>> {
    return readPage<ToolChangeType>(
      args,
      ({ id }) => id,
      (limit, after) => {
        if (after && !/^\d{1,18}$/.test(after)) {
          throw new GangwayError(
            'invalid_request',
            '`after` must be an `endCursor` of `toolChanges`.',
          );
        }
        return batched(context, `tool changes ${JSON.stringify(args)}`, stored, (connectors) =>
          this.reader.changes(connectors, { tool: args.tool, limit, after }),
        );
      },
    );
  }
}

@Resolver(() => RemoteToolType)
export class RemoteToolResolver {
  constructor(private readonly reader: ToolReader) {}

  @ResolveField(() => [PendingDefinitionType], {
    description:
      "Under `reviewChanges`, its definitions that wait for review. Users' listings may hold several.",
  })
  async pending(
    @Parent() tool: RemoteToolType,
    @Context() context: GraphqlContext,
  ): Promise<PendingDefinitionType[]> {
    if (!tool.connector.spec.reviewChanges) return [];
    return batched(context, 'pending definitions', tool, (tools) => this.reader.pending(tools));
  }
}
