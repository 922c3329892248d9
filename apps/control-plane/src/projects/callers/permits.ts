import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { type AccessRule, GangwayError, resourceKey, type UserKind } from '#contracts';
import { compileRules, decideAccess } from '#policy';
import type { Principal } from '../../platform/permissions/principal.ts';
import type { ProjectState, StoredConnector } from '../resources/project-state.ts';
import { Projects } from '../resources/projects.ts';

/** Whether a user can see a connector at all. One with per-user credentials needs an identity. */
export function seesConnector(
  project: ProjectState,
  connector: StoredConnector,
  kind: UserKind,
  rules: AccessRule[],
): boolean {
  return project.isLive(connector) && allowsConnector(connector, kind, rules);
}

/** Whether policy gives a user a connector, be it live or not. */
export function allowsConnector(
  connector: StoredConnector,
  kind: UserKind,
  rules: AccessRule[],
): boolean {
  if (kind === 'anonymous' && connector.spec.perUser) return false;
  return decideAccess(rules, resourceKey(connector)).decision !== 'deny';
}

/** What policy gives a principal. */
@Injectable()
export class Permits {
  private readonly compiled = new LRUCache<
    string,
    { project: WeakRef<ProjectState>; rules: AccessRule[] }
  >({
    maxSize: 500_000,
    sizeCalculation: ({ rules }) => rules.length + 10,
  });

  constructor(private readonly projects: Projects) {}

  projectOf({ projectId, orgId }: Principal): Promise<ProjectState> {
    return this.projects.state({ id: projectId, orgId });
  }

  rules(project: ProjectState, { user, client }: Pick<Principal, 'user' | 'client'>): AccessRule[] {
    const key = project.id + JSON.stringify([user, client]);
    const cached = this.compiled.get(key);
    if (cached?.project.deref() === project) return cached.rules;
    const rules = compileRules(project.resources, { user, client, env: project.env });
    this.compiled.set(key, { project: new WeakRef(project), rules });
    return rules;
  }

  /** A connector that the principal may use. One that they may not use does not exist. */
  async connector(
    principal: Principal,
    slug: string,
  ): Promise<{ project: ProjectState; connector: StoredConnector }> {
    const project = await this.projectOf(principal);
    const connector = project.connectors.get(slug);
    if (
      !connector ||
      !seesConnector(project, connector, principal.kind, this.rules(project, principal))
    ) {
      throw new GangwayError('not_found', `There is no connector "${slug}".`);
    }
    return { project, connector };
  }
}
