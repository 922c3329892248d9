import {
  addressOf,
  GangwayError,
  type Resource,
  resourceKey,
  type UserAttributes,
} from '#contracts';
import {
  compileRules,
  decideAccess,
  explainConnector,
  explainTool,
  type KnownTool,
  listingSignature,
  outOfReach,
  type Route,
  routeOf,
} from '#policy';
import type { ProjectState } from '../../projects/resources/project-state.ts';
import type { Verdict } from './policy.types.ts';
import { agentRoute, holdsTools } from './project-tools.ts';

export interface Verdicts {
  /** For the resource as a whole. */
  access: Verdict;
  tools: Verdict[];
}

function routeThrough(project: ProjectState, resource: Resource, agent: string): Route {
  if (resource.kind === 'project' || resource.kind === 'model') {
    throw new GangwayError('invalid_request', `A ${resource.kind} has no security block.`);
  }
  return holdsTools(resource) ? agentRoute(project, agent) : routeOf(resource);
}

/** What the rules list to users, with one resource as given, whether saved or not. */
export class PolicyView {
  private readonly route: Route;
  /** Only those that bear on the tools, which keeps compiling for many users cheap. */
  private readonly resources: Resource[];
  private readonly signature: ReturnType<typeof listingSignature>;

  constructor(
    private readonly project: ProjectState,
    private readonly resource: Resource,
    agent: string,
    tools: readonly KnownTool[],
  ) {
    this.route = routeThrough(project, resource, agent);
    const bearing = new Set(
      tools.filter((tool) => this.reaches(tool)).map((tool) => tool.resource),
    );
    bearing.add(`agent/${this.route.agent}`).delete(resourceKey(resource));
    this.resources = [
      resource,
      ...project.resources.filter((other) => bearing.has(resourceKey(other))),
    ];
    this.signature = listingSignature(this.resources);
  }

  reaches(tool: KnownTool): boolean {
    return outOfReach(this.route, tool) === undefined;
  }

  /** Equal for users whose verdicts are bound to be equal. */
  signatureOf(user: UserAttributes): string {
    return this.signature({ user, env: this.project.env });
  }

  verdictsOf(user: UserAttributes, tools: readonly KnownTool[]): Verdicts {
    const { resource, route } = this;
    const rules = compileRules(this.resources, { user, env: this.project.env });
    const access =
      resource.kind === 'connector'
        ? explainConnector(rules, route, addressOf(resource))
        : decideAccess(rules, resourceKey(resource), route.agent);
    return {
      access: access.decision,
      tools: tools.map((tool) => explainTool(rules, route, tool).decision),
    };
  }
}
