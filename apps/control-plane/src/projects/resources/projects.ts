import { Injectable } from '@nestjs/common';
import { GangwayError, readJson } from '#contracts';
import { prepareRules } from '#policy';
import { addDefaults } from '#project';
import { inTurns } from '#server';
import { Changes } from '../../platform/changes/changes.ts';
import { Vault } from '../../platform/keys/vault.ts';
import { ProjectState, type StoredResource } from './project-state.ts';
import { secretsField } from './resource.entity.ts';
import { variableField } from './variable.entity.ts';
import { ResourceStore } from './resource.store.ts';

/** Of all cached projects together, as JSON. */
const maxCachedLength = 128 * 1024 * 1024;

@Injectable()
export class Projects {
  private readonly states;

  constructor(
    private readonly store: ResourceStore,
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
    const row = await this.store.project({ id, orgId }, only);
    if (!row) throw new GangwayError('not_found', 'This project no longer exists.');
    const { resources, variables, suspendedConnectors, ...identity } = row;
    const stored = resources.map(({ spec, secrets, ...resource }) => {
      // Damaged secrets count as unset, so what reads one asks for it to be entered again.
      const opened =
        secrets && this.vault.openUnlessDamaged(secretsField, { id: resource.id, orgId }, secrets);
      return {
        ...resource,
        spec: readJson(spec),
        secrets: opened ? JSON.parse(opened) : undefined,
      };
    }) as StoredResource[];
    stored.forEach(addDefaults);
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
