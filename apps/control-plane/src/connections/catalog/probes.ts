import { Injectable } from '@nestjs/common';
import { addressOf, GangwayError, remoteToolPath, type ToolDefinition } from '#contracts';
import { Servers, type Visit } from '../listings/servers.ts';
import { catalogOf } from '../tools/catalog.store.ts';
import { digest } from '../tools/content.ts';
import { ToolStore } from '../tools/tool.store.ts';
import type { ProbeType } from './catalog.types.ts';

/** Tests a connector with a handshake and a listing. It calls no tool, and stores nothing. */
@Injectable()
export class Probes {
  constructor(
    private readonly tools: ToolStore,
    private readonly servers: Servers,
  ) {}

  /** A disabled connector can be probed, so that it can be tested before anyone gets it. */
  async probe(visit: Visit): Promise<ProbeType> {
    const { project, connector } = visit;
    if (project.suspended || project.suspendedConnectors.has(connector.name)) {
      throw new GangwayError(
        'conflict',
        `${connector.name} is suspended. Lift that before you probe it.`,
      );
    }
    const outcome = await this.servers.list(visit);
    if ('failure' in outcome)
      return { ok: false, diagnosis: outcome.failure, tools: [], notes: [] };
    const { protocolVersion, server, notes } = outcome.listing;
    const tools = await this.withExposure(visit, outcome.listing.tools);
    const exposed = tools.filter((tool) => tool.exposed).length;
    return {
      ok: true,
      protocolVersion,
      server,
      notes,
      tools,
      toolsOffered: tools.length,
      toolsExposed: exposed,
    };
  }

  private async withExposure(
    { project, connector }: Visit,
    offered: ToolDefinition[],
  ): Promise<ProbeType['tools']> {
    const { spec } = connector;
    const rows = await this.tools.withAccepted(catalogOf({ project, connector }));
    const known = new Map(rows.map((row) => [row.name, row]));
    const taken = new Set(rows.map(({ path }) => path));
    return offered.map((definition) => {
      const { name } = definition;
      const row = known.get(name);
      const path = remoteToolPath(addressOf(connector), name);
      const holdsPath = row?.holdsPath ?? !taken.has(path);
      taken.add(path);
      const reviewed = !spec.reviewChanges || row?.accepted.includes(digest(definition)) === true;
      return {
        name,
        path,
        exposed: holdsPath && reviewed && (row?.exposed ?? spec.exposed === 'allow'),
      };
    });
  }
}
