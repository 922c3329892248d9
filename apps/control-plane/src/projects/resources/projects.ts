import { Injectable } from '@nestjs/common';
import { GangwayError, readJson, type ResourceKind, type SpecByKind } from '#contracts';
import type { Sealed } from '#crypto';
import { prepareRules } from '#policy';
import { inTurns } from '#server';
import { Changes } from '../../platform/changes/changes.ts';
import { Database } from '../../platform/database/database.ts';
import { Vault } from '../../platform/keys/vault.ts';
import { type ProjectIdentity, ProjectState, type StoredResource } from './project-state.ts';
import { type ResourceEntity, secretsField } from './resource.entity.ts';
import { variableField } from './variable.entity.ts';

interface ProjectRow extends ProjectIdentity {
  resources: (Pick<ResourceEntity, 'id' | 'kind' | 'name' | 'version' | 'secrets'> & {
    spec: string;
  })[];
  variables: { id: string; name: string; value: Sealed }[];
  suspendedConnectors: string[];
}

/** Of all cached projects together, as JSON. */
const maxCachedLength = 128 * 1024 * 1024;

/** A spec is stored with its defaults, so one that is older than a key lacks that key's. */
const laterDefaults: { [Kind in ResourceKind]?: Partial<SpecByKind[Kind]> } = {
  agent: { toolLoading: 'auto' },
  connector: { driver: 'mcp' },
};

/** One statement, so that a deploy is seen whole or not at all. */
const readProject = `
  SELECT p.id, p.slug, p.org_id, o.slug AS org_slug, o.name AS org_name,
    p.suspended_at IS NOT NULL OR o.suspended_at IS NOT NULL AS suspended,
    (SELECT coalesce(json_agg(r ORDER BY r.kind, r.name COLLATE "C"), '[]') FROM (
      SELECT id, kind, name, version, spec, secrets FROM resources
      WHERE project_id = p.id AND ($3::uuid IS NULL OR id = $3 OR kind = 'project')) r) AS resources,
    (SELECT coalesce(json_agg(v), '[]') FROM (
      SELECT id, name, value FROM variables WHERE project_id = p.id) v) AS variables,
    ARRAY(SELECT slug FROM connector_suspensions WHERE project_id = p.id) AS suspended_connectors
  FROM projects p JOIN organisations o ON o.id = p.org_id WHERE p.id = $1 AND p.org_id = $2`;

@Injectable()
export class Projects {
  private readonly states;

  constructor(
    private readonly database: Database,
    private readonly vault: Vault,
    changes: Changes,
  ) {
    this.states = changes.cache<ProjectState>({
      max: 5000,
      size: {
        max: maxCachedLength,
        of: ({ stored, variables }) => JSON.stringify([stored, variables]).length,
      },
    });
  }

  /** The same object until the project changes, so a `WeakMap` can cache what follows from it. */
  state({ id, orgId }: { id: string; orgId: string }): Promise<ProjectState> {
    return this.states.get(orgId + id, [orgId, id], async () => {
      const state = await this.read(id, orgId);
      // Thousands of conditions would stall the first request that needs them all.
      for await (const prepared of inTurns([orgId], prepareRules(state.stored))) void prepared;
      return state;
    });
  }

  /** As it is now, but with its settings and one resource only. A transaction has no cache. */
  narrowed(
    { id, orgId }: { id: string; orgId: string },
    resourceId: string,
  ): Promise<ProjectState> {
    return this.read(id, orgId, resourceId);
  }

  private async read(id: string, orgId: string, only?: string): Promise<ProjectState> {
    const [row] = await this.database.prepared<ProjectRow>(readProject, [id, orgId, only]);
    if (!row) throw new GangwayError('not_found', 'This project no longer exists.');
    const { resources, variables, suspendedConnectors, ...identity } = row;
    const stored = resources.map(({ spec, secrets, ...resource }) => {
      // Damaged secrets count as unset, so what reads one asks for it to be entered again.
      const opened =
        secrets && this.vault.openUnlessDamaged(secretsField, { id: resource.id, orgId }, secrets);
      return {
        ...resource,
        spec: { ...laterDefaults[resource.kind], ...(readJson(spec) as object) },
        secrets: opened ? JSON.parse(opened) : undefined,
      };
    }) as StoredResource[];
    const opened: [string, string][] = [];
    const damaged: string[] = [];
    for (const { id, name, value } of variables) {
      const text = this.vault.openUnlessDamaged(variableField, { id, orgId }, value);
      if (text === undefined) damaged.push(name);
      else opened.push([name, text]);
    }
    return new ProjectState(
      identity,
      stored,
      Object.fromEntries(opened),
      new Set(suspendedConnectors),
      damaged.sort(),
    );
  }
}
