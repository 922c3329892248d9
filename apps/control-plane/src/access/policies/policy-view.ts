import {
  addressOf,
  type Decision,
  GangwayError,
  type PolicyTool,
  type Resource,
  resourceKey,
  type UserAttributes,
} from '#contracts';
import {
  compileRules,
  decideAccess,
  decideConnector,
  decideTool,
  listingSignature,
  mostOpen,
  outOfReach,
  resourcesOn,
  type Route,
} from '#policy';
import type { ProjectState } from '../../projects/resources/project-state.ts';
import type { PolicyArgs, Verdict } from './policy.types.ts';
import { afterReading, routeOfAgent, routesThrough } from './project-routes.ts';
import { holdsTools } from './project-tools.ts';

export interface Verdicts {
  /** For the resource as a whole. */
  access: Verdict;
  tools: Verdict[];
}

function routesOf(project: ProjectState, resource: Resource, agent: string): Route[] {
  if (holdsTools(resource)) return [routeOfAgent(project, agent)];
  const { kind } = resource;
  if (kind === 'agent' || kind === 'flow' || kind === 'mcp_server') {
    return routesThrough(project, resource);
  }
  throw new GangwayError('invalid_request', `A ${kind} has no security block.`);
}

/** What the rules list to users, with one resource as given, whether saved or not. */
export class PolicyView {
  private readonly routes: Route[];
  /** Only those that bear on the tools, which keeps compiling for many users cheap. */
  private readonly resources: Resource[];
  private readonly signature: ReturnType<typeof listingSignature>;

  constructor(
    private readonly project: ProjectState,
    private readonly resource: Resource,
    { agent, sources }: Pick<PolicyArgs, 'agent' | 'sources'>,
    tools: readonly PolicyTool[],
  ) {
    this.routes = routesOf(project, resource, agent).map((route) =>
      afterReading(project, route, sources),
    );
    const bearing = new Set(
      tools.filter((tool) => this.reaches(tool)).map((tool) => tool.resource),
    );
    for (const key of this.routes.flatMap(resourcesOn)) bearing.add(key);
    for (const slug of sources ?? []) bearing.add(`connector/${slug}`);
    bearing.delete(resourceKey(resource));
    this.resources = [
      resource,
      ...project.resources.filter((other) => bearing.has(resourceKey(other))),
    ];
    this.signature = listingSignature(this.resources);
  }

  reaches(tool: PolicyTool): boolean {
    return this.routes.some((route) => !outOfReach(route, tool));
  }

  /** Equal for users whose verdicts are bound to be equal. */
  signatureOf(user: UserAttributes): string {
    return this.signature({ user, env: this.project.env });
  }

  verdictsOf(user: UserAttributes, tools: readonly PolicyTool[]): Verdicts {
    const { resource, routes } = this;
    const rules = compileRules(this.resources, { user, env: this.project.env });
    const verdict = (decide: (route: Route) => Decision): Verdict =>
      mostOpen(routes.map(decide)).decision;
    return {
      access: verdict((route) =>
        resource.kind === 'connector'
          ? decideConnector(rules, route, addressOf(resource))
          : decideAccess(rules, resourceKey(resource), route.agent),
      ),
      tools: tools.map((tool) => verdict((route) => decideTool(rules, route, tool))),
    };
  }
}
