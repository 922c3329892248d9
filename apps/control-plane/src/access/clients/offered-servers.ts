import { Injectable } from '@nestjs/common';
import {
  addressOf,
  connectorPath,
  coversPath,
  type McpClient,
  type McpServerAddress,
  type OfferedServer,
  resourceKey,
} from '#contracts';
import { closedRoute, decideAccess, decideConnector, mcpServerRoute } from '#policy';
import { ProjectStore } from '../../identity/organisations/project.store.ts';
import type { Principal } from '../../platform/permissions/principal.ts';
import { Permits, seesConnector } from '../../projects/callers/permits.ts';
import { Principals } from '../../projects/callers/principals.ts';
import { agrees, clientScope } from './protocol.ts';

const builtInPaths = '/lib/gangway/';

/** The MCP servers that a person could let a client use. */
@Injectable()
export class OfferedServers {
  constructor(
    private readonly projects: ProjectStore,
    private readonly principals: Principals,
    private readonly permits: Permits,
  ) {}

  async at(
    address: McpServerAddress,
    person: { orgId: string; userId: string },
    client: McpClient,
  ): Promise<OfferedServer[]> {
    const offered: OfferedServer[] = [];
    for (const { id, slug } of await this.projects.oldestFirst(person.orgId)) {
      if (!agrees(address, { project: slug })) continue;
      const subject = { sub: person.userId, org: person.orgId, project: id };
      const principal = await this.principals.of({ ...subject, scopes: [clientScope] });
      if (!principal.barred) offered.push(...(await this.of({ ...principal, client }, address)));
    }
    return offered;
  }

  private async of(principal: Principal, address: McpServerAddress): Promise<OfferedServer[]> {
    const project = await this.permits.projectOf(principal);
    const rules = this.permits.rules(project, principal);
    return project.all('mcp_server').flatMap(({ name, spec }) => {
      const route = mcpServerRoute(name, spec);
      if (!agrees(address, { org: project.orgSlug, name }) || closedRoute(rules, route)) return [];
      const serves = (path: string): boolean => spec.tools.some((entry) => coversPath(entry, path));
      const connectors = [...project.connectors.values()]
        .filter((connector) => seesConnector(project, connector, principal.kind, rules))
        .filter((one) => decideConnector(rules, route, addressOf(one)).decision !== 'deny')
        .map((connector) => {
          const prefix = connectorPath(addressOf(connector));
          const tools = spec.tools
            .filter((entry) => entry.startsWith(prefix))
            .map((entry) => entry.slice(prefix.length));
          return {
            slug: connector.name,
            displayName: connector.spec.displayName,
            tools: serves(prefix) ? undefined : tools,
            resources: spec.resources.includes(connector.name),
            prompts: spec.prompts.includes(connector.name),
          };
        });
      const functions = project
        .all('function')
        .filter((one) => serves(`/lib/${one.name}`))
        .filter((one) => decideAccess(rules, resourceKey(one), route.agent).decision !== 'deny')
        .map((one) => one.name);
      const builtIns =
        serves(builtInPaths) || spec.tools.some((entry) => entry.startsWith(builtInPaths));
      const place = { project: project.slug, projectName: project.displayName };
      return { ...place, name, displayName: spec.displayName, connectors, functions, builtIns };
    });
  }
}
