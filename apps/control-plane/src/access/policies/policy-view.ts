import {
  addressOf,
  type Decision,
  GangwayError,
  isDoorAgent,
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
import type { PolicyArgs } from './policy.types.ts';
import {
  afterReading,
  type Entrances,
  entrancesOf,
  isCaller,
  routeOfAgent,
  throughFunctions,
} from './project-routes.ts';
import { holdsTools } from './project-tools.ts';

export const noWay: Decision = { decision: 'deny', rule: 'tools', reason: 'No way leads to it.' };

export interface Verdicts {
  /** For the resource as a whole. */
  access: Decision;
  tools: Decision[];
}

/** With `agent`, the one way that it or the resource itself stands for. Without, every way. */
function entrancesTo(project: ProjectState, resource: Resource, agent?: string | null): Entrances {
  const key = resourceKey(resource);
  if (!holdsTools(resource) && !isCaller(resource)) {
    throw new GangwayError('invalid_request', `A ${resource.kind} has no security block.`);
  }
  if (holdsTools(resource) && agent) {
    return new Map([
      [isDoorAgent(agent) ? agent : `agent/${agent}`, [routeOfAgent(project, agent)]],
    ]);
  }
  const resources = project.resources.map((other) =>
    resourceKey(other) === key ? resource : other,
  );
  const direct = entrancesOf(resources);
  const all = new Map([...direct, ...(agent ? [] : throughFunctions(direct, resources))]);
  if (holdsTools(resource)) return all;
  const passes = ([name, routes]: [string, Route[]]): boolean =>
    agent ? name === key : routes.some((route) => resourcesOn(route).includes(key));
  return new Map([...all].filter(passes));
}

/** What the rules list to users, with one resource as given, whether saved or not. */
export class PolicyView {
  private readonly entrances: Entrances;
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
    this.entrances = new Map(
      [...entrancesTo(project, resource, agent)].map(([name, routes]) => [
        name,
        routes.map((route) => ({ ...route, ...afterReading(project, route, sources) })),
      ]),
    );
    this.routes = [...this.entrances.values()].flat();
    const bearing = new Set(
      tools.filter((tool) => this.reaches(tool)).map((tool) => tool.resource),
    );
    for (const key of this.routes.flatMap(resourcesOn)) bearing.add(key);
    for (const key of this.routes.flatMap(({ functions = [] }) => functions)) bearing.add(key);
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

  /** By entrance. */
  verdictsOf(user: UserAttributes, tools: readonly PolicyTool[]): Map<string, Verdicts> {
    const { resource } = this;
    const rules = compileRules(this.resources, { user, env: this.project.env });
    const access = (route: Route): Decision =>
      resource.kind === 'connector'
        ? decideConnector(rules, route, addressOf(resource))
        : decideAccess(rules, resourceKey(resource), route.agent);
    const verdicts = new Map<string, Verdicts>();
    for (const [name, routes] of this.entrances) {
      const open = routes.filter(
        (route) => !route.gate || decideTool(rules, route, route.gate).decision !== 'deny',
      );
      const verdict = (ways: Route[], decide: (route: Route) => Decision): Decision =>
        ways.length > 0 ? mostOpen(ways.map(decide)) : noWay;
      verdicts.set(name, {
        access: verdict(
          open.filter(({ gate }) => !gate),
          access,
        ),
        tools: tools.map((tool) =>
          verdict(
            open.filter(({ gate }) => gate?.path !== tool.path),
            (route) => decideTool(rules, route, tool),
          ),
        ),
      });
    }
    return verdicts;
  }
}
