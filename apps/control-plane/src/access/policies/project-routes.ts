import { attachmentSource, doorAgents, isDoorAgent, type Resource } from '#contracts';
import { agentRoute, doorRoute, flowRoute, mcpServerRoute, type Route } from '#policy';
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

/** A flow has a route for its tool steps, and one for each agent step. */
export function routesThrough(
  project: ProjectState,
  { kind, name, spec }: Resource<'agent' | 'flow' | 'mcp_server'>,
): Route[] {
  if (kind === 'agent') return [agentRoute(name, spec)];
  if (kind === 'mcp_server') return [mcpServerRoute(name, spec)];
  const agents = project
    .all('agent')
    .filter((agent) => spec.steps.some((step) => 'agent' in step && step.agent === agent.name));
  return [
    flowRoute(name, spec.steps),
    ...agents.map((agent) => agentRoute(agent.name, agent.spec, name)),
  ];
}
