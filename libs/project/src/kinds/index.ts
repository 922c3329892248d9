import type { Resource, ResourceKind, SpecByKind } from '#contracts';
import { type Field, placeOf } from '../keys/key.ts';
import type { Kind, Mention } from '../keys/kind.ts';
import { agent } from './agent.ts';
import { connector } from './connector.ts';
import { flow } from './flow.ts';
import { functionKind } from './function.ts';
import { mcpServer } from './mcp-server.ts';
import { model } from './model.ts';
import { project } from './project.ts';

/** In the order that a folder is read. The others read the variables of `project`. */
export const kinds: { [K in ResourceKind]: Kind<SpecByKind[K]> } = {
  project,
  connector,
  model,
  agent,
  function: functionKind,
  flow,
  mcp_server: mcpServer,
};

export function mentionsOf<K extends ResourceKind>({ kind, spec }: Resource<K>): Mention[] {
  return kinds[kind].mentions?.(spec) ?? [];
}

export function fieldValue(spec: object, field: Field): unknown {
  return placeOf(spec, field)[field.specName];
}

/** Gives a stored spec the defaults of keys that were added after it was stored. */
export function addDefaults({ kind, name, spec }: Resource): void {
  for (const field of kinds[kind].fields) {
    if (field.otherwise) placeOf(spec, field)[field.specName] ??= field.otherwise(name);
  }
}
