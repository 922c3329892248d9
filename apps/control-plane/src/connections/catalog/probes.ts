import { Injectable } from '@nestjs/common';
import { addressOf, GangwayError, remoteToolPath, type ToolDefinition } from '#contracts';
import { Database } from '../../platform/database/database.ts';
import type { ProbeType } from './catalog.types.ts';
import { digest } from '../listings/listing-target.ts';
import { Servers, type Visit } from '../listings/servers.ts';
import type { ToolEntity } from '../tools/tool.entity.ts';

type ToolRow = Pick<ToolEntity, 'name' | 'path' | 'holdsPath' | 'exposed'> & { accepted: string[] };

const readTools = `
  SELECT name, path, holds_path, exposed, ARRAY(
    SELECT hash FROM tool_definitions d WHERE d.connector_id = $1 AND d.name = t.name AND accepted) AS accepted
  FROM tools t WHERE connector_id = $1`;

/** Tests a connector with a handshake and a listing. It calls no tool, and stores nothing. */
@Injectable()
export class Probes {
  constructor(
    private readonly database: Database,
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
    { connector }: Visit,
    offered: ToolDefinition[],
  ): Promise<ProbeType['tools']> {
    const { id, spec } = connector;
    const rows = await this.database.query<ToolRow>(readTools, [id]);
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
