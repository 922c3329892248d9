import {
  attachmentSource,
  doorAgents,
  isDoorAgent,
  type PolicyTool,
  quotedRemotePaths,
  type Resource,
  resourceKey,
} from '#contracts';
import {
  agentRoute,
  doorRoute,
  flowRoute,
  insideFunction,
  mcpServerRoute,
  outOfReach,
  policyToolsOf,
  type Route,
} from '#policy';
import type { ProjectState } from '../../projects/resources/project-state.ts';
import { resourceIn } from './project-tools.ts';

/** The route of an agent, or of a door's stand-in for one, such as `api`. */
export function routeOfAgent(project: ProjectState, name: string): Route {
  if (isDoorAgent(name)) return doorRoute(name);
  return agentRoute(name, resourceIn(project, 'agent', name).spec);
}

/** As it is once its model has read from these connectors. Invoke and re-export have no model. */
export function afterReading(project: ProjectState, route: Route, slugs?: string[] | null): Route {
  if (route.agent === doorAgents.invoke || route.agent === doorAgents.reexport) return route;
  const sources = slugs?.map((slug) =>
    slug === attachmentSource ? slug : resourceIn(project, 'connector', slug).name,
  );
  return { ...route, sources };
}

export type Caller = Resource<'agent' | 'flow' | 'mcp_server'>;

export function isCaller(resource: Resource): resource is Caller {
  return resource.kind === 'agent' || resource.kind === 'flow' || resource.kind === 'mcp_server';
}

/** A flow has a route for its tool steps, and one for each agent step. */
export function routesThrough(resources: Resource[], { kind, name, spec }: Caller): Route[] {
  if (kind === 'agent') return [agentRoute(name, spec)];
  if (kind === 'mcp_server') return [mcpServerRoute(name, spec)];
  const used = new Set(spec.steps.flatMap((step) => ('agent' in step ? step.agent : [])));
  return [
    flowRoute(name, spec.steps),
    ...resources.flatMap((agent) =>
      agent.kind === 'agent' && used.has(agent.name)
        ? agentRoute(agent.name, agent.spec, name)
        : [],
    ),
  ];
}

/** Routes by what a person uses to take them: `api`, or the key of an agent, flow or MCP server. */
export type Entrances = Map<string, (Route & { gate?: PolicyTool })[]>;

export function entrancesOf(resources: Resource[]): Entrances {
  return new Map<string, Route[]>([
    ...resources
      .filter(isCaller)
      .map(
        (caller) => [resourceKey(caller), routesThrough(resources, caller)] as [string, Route[]],
      ),
    [doorAgents.invoke, [doorRoute()]],
  ]);
}

/**
 * A function on a caller's list reaches the tools that its code names, listed or not. These are
 * those ways. Each is open only to those who may call its `gate`, the function.
 */
export function throughFunctions(entrances: Entrances, resources: Resource[]): Entrances {
  const listed = [...entrances].filter(([, routes]) => routes.some(({ tools }) => tools));
  const inner: Entrances = new Map();
  for (const resource of resources) {
    if (resource.kind !== 'function') continue;
    const [gate] = policyToolsOf(resource) as [PolicyTool];
    const paths = quotedRemotePaths(resource.spec.code);
    if (paths.length === 0) continue;
    const tools = [gate.path, ...paths];
    for (const [name, routes] of listed) {
      const ways = routes
        .filter((route) => route.tools && !outOfReach(route, gate))
        .map((route) => ({ ...insideFunction(route, resource.name), tools, gate }));
      if (ways.length > 0) inner.set(`${name} via ${gate.path}`, ways);
    }
  }
  return inner;
}
