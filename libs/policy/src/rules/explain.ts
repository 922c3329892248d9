import {
  type AccessRule,
  type CatalogTool,
  type ConnectorAddress,
  type Decision,
  doorAgents,
  isDoorAgent,
  type JsonObject,
  type PolicyTool,
  type Resource,
  resourceKey,
  type ResourceKey,
} from '#contracts';
import { lookUp } from '../language/values.ts';
import { decide, decideAccess } from './decide.ts';
import { policyTool } from './policy-tool.ts';
import { decideConnector, outOfReach, type Reach } from './reach.ts';

/** What a call comes through. */
export interface Route extends Reach {
  via?: ResourceKey;
}

export interface KnownTool extends PolicyTool {
  category?: string;
}

/** The route of an agent, flow or MCP server, or of a door's agent such as `api`. */
export function routeOf(through: Resource<'agent' | 'flow' | 'mcp_server'> | string): Route {
  if (typeof through === 'string') return { agent: through, planning: true };
  if (through.kind === 'agent') {
    const { tools, taskCreationEnabled } = through.spec;
    return { agent: through.name, tools, planning: taskCreationEnabled };
  }
  const via = resourceKey(through);
  if (through.kind === 'mcp_server') {
    return { agent: doorAgents.reexport, via, tools: through.spec.tools, planning: true };
  }
  const tools = through.spec.steps.flatMap((step) => ('tool' in step ? step.tool : []));
  return { agent: doorAgents.flow, via, tools, planning: true };
}

/** A connector's tools, given its listing, or a function's one tool. */
export function knownToolsOf(
  holder: Resource<'connector' | 'function'>,
  listing: readonly CatalogTool[] = [],
): KnownTool[] {
  if (holder.kind === 'function') {
    const { readOnly, category } = holder.spec;
    return [{ ...policyTool({ function: holder.name, readOnly }), category }];
  }
  return listing.map((tool) => ({
    ...policyTool({ connector: holder.name, tool }),
    category: lookUp(holder.spec.categories, [tool.definition.name]) as string | undefined,
  }));
}

/** What a runtime decides for a tool on a route, by the same two steps. */
export function explainTool(
  rules: AccessRule[],
  route: Route,
  tool: KnownTool,
  args?: JsonObject,
): Decision {
  const called = route.via ? { ...tool, via: route.via } : tool;
  return outOfReach(route, tool) ?? decide(rules, route.agent, called, args);
}

/** What a runtime decides for a connector as a whole, on a route that the user may have to be let onto. */
export function explainConnector(
  rules: AccessRule[],
  route: Route,
  connector: ConnectorAddress,
): Decision {
  const entry = explainRoute(rules, route);
  return entry?.decision === 'deny' ? entry : decideConnector(rules, route, connector);
}

/** Whether the user may use the route's agent, flow or MCP server. A bare door has none. */
export function explainRoute(rules: AccessRule[], { agent, via }: Route): Decision | undefined {
  const resource: ResourceKey | undefined = isDoorAgent(agent) ? via : `agent/${agent}`;
  return resource && decideAccess(rules, resource, agent);
}
