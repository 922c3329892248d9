import { randomUUID } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { GangwayError } from '#contracts';
import { AuditLog } from '../../oversight/audit/audit-log.ts';
import type { Actor } from '../../platform/permissions/actor.ts';
import type { ProjectRef } from '../../platform/permissions/allow.ts';
import { Vault } from '../../platform/keys/vault.ts';
import { Drafts } from './drafts.ts';
import type { ProjectState } from '../resources/project-state.ts';
import { Projects } from '../resources/projects.ts';
import { ResourceWriter } from './resource-writer.ts';
import { type VariableEntity, variableField } from '../resources/variable.entity.ts';
import { VariableStore } from '../resources/variable.store.ts';

const maxVariables = 1000;
const maxValueBytes = 64 * 1024;

/** A null value removes the variable. */
export type VariableEdits = Record<string, string | null>;

export function withEdits(
  variables: Record<string, string>,
  edits: VariableEdits,
): Record<string, string> {
  const entries = Object.entries({ ...variables, ...edits });
  return Object.fromEntries(
    entries.filter((entry): entry is [string, string] => entry[1] !== null),
  );
}

/** A project's variables. They are sealed, and no API gives a value back. */
@Injectable()
export class Variables {
  constructor(
    private readonly store: VariableStore,
    private readonly projects: Projects,
    private readonly drafts: Drafts,
    private readonly writer: ResourceWriter,
    private readonly vault: Vault,
    private readonly audit: AuditLog,
  ) {}

  async set(actor: Actor, project: ProjectRef, edits: VariableEdits): Promise<void> {
    const state = await this.projects.state(project);
    await this.drafts.check(state, [], withEdits(state.variables, edits));
    await this.writer.edit(project, (before) => this.write(actor, before, edits));
  }

  /** Call it inside `ResourceWriter.edit`. */
  async write(actor: Actor, project: ProjectState, edits: VariableEdits): Promise<void> {
    const { variables } = project;
    if (Object.keys(withEdits(variables, edits)).length > maxVariables) {
      throw new GangwayError('too_large', `A project holds at most ${maxVariables} variables.`);
    }
    const changed = Object.entries(edits).filter(
      ([name, value]) =>
        value !== (variables[name] ?? null) || project.damagedVariables.includes(name),
    );
    if (!changed.length) return;
    const rows = changed.flatMap(([name, value]) =>
      value === null ? [] : this.seal(project, name, value),
    );
    const names = changed.map(([name]) => name);
    await this.store.replace(project.id, names, rows);
    await this.audit.admin(actor, {
      action: 'variables.update',
      target: names.join(', '),
      projectId: project.id,
    });
  }

  private seal(project: ProjectRef, name: string, value: string): Partial<VariableEntity> {
    if (!/^[A-Za-z_][\w.-]{0,127}$/.test(name)) {
      throw new GangwayError(
        'invalid_request',
        `name: "${name}" cannot name a variable. Use up to 128 letters, digits and underscores, starting with a letter.`,
      );
    }
    if (Buffer.byteLength(value) > maxValueBytes) {
      throw new GangwayError(
        'too_large',
        `The value of ${name} is over the limit of ${maxValueBytes} bytes.`,
      );
    }
    const row = { id: randomUUID(), orgId: project.orgId, projectId: project.id, name };
    return { ...row, value: this.vault.seal(variableField, row, value) };
  }
}
