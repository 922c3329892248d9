import { Injectable } from '@nestjs/common';
import {
  authOf,
  type Decision,
  GangwayError,
  type PolicyTool,
  type ResourceKey,
  resourceKey,
} from '#contracts';
import { policyToolsOf, resourcesOn, type Route } from '#policy';
import { Catalog } from '../../connections/catalog/catalog.ts';
import type { Withheld } from '../../connections/tools/tool-views.store.ts';
import { isUuid } from '../../identity/organisations/names.ts';
import type { ProjectState, StoredConnector } from '../../projects/resources/project-state.ts';
import type { Viewer } from './policy-users.ts';
import type { AnswerType, ObstacleType } from './policy.types.ts';
import type { ToolOwner } from './project-tools.ts';

function denial(rule: string, obstacle: ObstacleType): AnswerType {
  return { decision: 'deny', rule, reason: obstacle.reason, obstacle };
}

/** What stops a user from using a resource before any rule is read. */
export function beforeRules(
  project: ProjectState,
  viewer: Viewer,
  resource?: ResourceKey,
): AnswerType | undefined {
  if (viewer.barred) return denial('user', { kind: 'person', reason: viewer.barred.message });
  if (project.suspended) {
    const reason = 'The project or its organisation is suspended.';
    return denial('suspended', { kind: 'suspended', reason });
  }
  const connector = resource && project.connectors.get(resource.replace(/^connector\//, ''));
  if (!connector) return undefined;
  if (!project.isLive(connector)) {
    const kind = connector.spec.enabled ? 'suspended' : 'disabled';
    const rule = `${resource} ${connector.spec.enabled ? 'suspended' : 'enabled'}`;
    return denial(rule, { kind, resource, reason: `The connector is ${kind}.` });
  }
  if (viewer.kind === 'anonymous' && connector.spec.perUser) {
    const reason = 'Its credentials differ by user, so it needs an identified user.';
    return denial(`${resource} auth`, { kind: 'anonymous', resource, reason });
  }
  return undefined;
}

/** A denial by the rules, with the resource that holds the rule or the list of tools. */
export function byRules(decision: Decision, route: Route): AnswerType | undefined {
  const { rule, reason } = decision;
  if (decision.decision !== 'deny') return undefined;
  if (rule.includes('/')) {
    return { ...decision, obstacle: { kind: 'policy', reason, resource: rule.split(' ')[0] } };
  }
  const resource = resourcesOn(route).at(-1);
  const named = `The tools of the ${resource?.replace('/', ' ')} do not include it.`;
  return denial(rule, { kind: 'tool_list', resource, reason: rule === 'tools' ? named : reason });
}

const catalogCauses: Record<Withheld | 'unknown', Omit<ObstacleType, 'resource'>> = {
  not_exposed: { kind: 'not_exposed', reason: 'It is not exposed, so nobody is offered it.' },
  in_review: { kind: 'in_review', reason: 'It is new or changed, and is held for review.' },
  missing: { kind: 'not_listed', reason: 'The server no longer offers it.' },
  conflict: { kind: 'not_listed', reason: 'Another tool of the server has the same path.' },
  unknown: { kind: 'not_listed', reason: 'The server has never listed a tool of this name.' },
};

export function byCatalog(tool: PolicyTool, cause: keyof typeof catalogCauses): AnswerType {
  return denial('catalog', { ...catalogCauses[cause], resource: tool.resource });
}

type AccountCheck = (path?: string) => ObstacleType | undefined;

/** What keeps tools from a user although the rules allow them. It asks no server. */
@Injectable()
export class Obstacles {
  constructor(private readonly catalog: Catalog) {}

  /** The tools that are offered to nobody, each with the denial that says why. */
  async withheld(project: ProjectState, owners: ToolOwner[]): Promise<Map<PolicyTool, AnswerType>> {
    const connectors = new Map(connectorsAmong(project, owners).map((one) => [one.id, one]));
    const rows = await this.catalog.withheldTools([...connectors.values()]);
    return new Map(
      rows.map(({ connectorId, cause, ...listed }) => {
        const tool = policyToolsOf(connectors.get(connectorId)!, [listed])[0]!;
        return [tool, byCatalog(tool, cause)];
      }),
    );
  }

  /** By resource key. A user who is only described has no accounts to look at. */
  async ofAccounts(
    project: ProjectState,
    { user }: Viewer,
    owners: ToolOwner[],
  ): Promise<Map<string | undefined, AccountCheck>> {
    const checks = new Map<string | undefined, AccountCheck>();
    if (!isUuid(user.id)) return checks;
    const viewer = { userId: user.id, user };
    const connectors = connectorsAmong(project, owners);
    for (const { slug, status } of await this.catalog.accessAsKnown(project, viewer, connectors)) {
      const connector = project.connectors.get(slug)!;
      const { displayName, perUser } = connector.spec;
      const resource = resourceKey(connector);
      if (status === 'not_connected' || status === 'needs_reconnect') {
        const who = authOf(connector.spec).perUser ? 'They have' : 'An admin has';
        const reason = `${who} to ${status === 'not_connected' ? 'connect' : 'reconnect'} an account at ${displayName} first.`;
        checks.set(resource, () => ({ kind: 'not_connected', resource, reason }));
      } else if (status === 'unavailable' || (status === 'connected' && perUser)) {
        const account = (reason: string): ObstacleType => ({ kind: 'account', resource, reason });
        try {
          const { tools } = await this.catalog.toolSet(project, connector, viewer);
          const paths = new Set(tools.map(({ path }) => path));
          checks.set(resource, (path) =>
            !path || paths.has(path)
              ? undefined
              : account(`${displayName} does not offer it to their account.`),
          );
        } catch (error) {
          if (!(error instanceof GangwayError)) throw error;
          checks.set(resource, () => account(error.message));
        }
      }
    }
    return checks;
  }
}

function connectorsAmong(project: ProjectState, owners: ToolOwner[]): StoredConnector[] {
  return owners.flatMap(({ kind, name }) =>
    kind === 'connector' ? (project.connectors.get(name) ?? []) : [],
  );
}
