import type { Problem, Resource, ResourceSource } from '#contracts';
import { describeApi, outlineApi } from '#drivers/openapi';
import {
  checkProject,
  type Environment,
  liftSecrets,
  parseResource,
  resourceFile,
  setResourceKeys,
  unknownNameWarnings,
  writtenCommand,
  writtenKeys,
} from '#project';
import type { Limits } from '#server';
import { sourceDiff } from './source-diff.ts';

/** A source that has passed validation, with its literal secrets taken out. */
export interface Draft extends ResourceSource {
  resource: Resource;
  secrets: Record<string, string>;
  /** The secrets that the source refers to, which were typed in now or earlier. */
  referenced: string[];
  warnings: Problem[];
  /** What `gangway dev` would run for it, whichever environment this is. */
  command?: string;
}

/** Escapes make JSON longer than its YAML, but not by this much. */
const maxGrowth = 4;

function draft(
  written: ResourceSource,
  options: { environment: Environment; limits: Limits },
): Draft | { errors: Problem[] } {
  const checked = parseResource(written, options);
  if (!checked.resource) {
    return { errors: checked.problems.filter(({ severity }) => severity === 'error') };
  }
  const { resource_file_bytes: limit } = options.limits;
  if (JSON.stringify(checked.resource).length > maxGrowth * limit) {
    const message = `With its aliases written out, it is over ${maxGrowth} times the ${limit} bytes that a file may hold. Use fewer aliases.`;
    return { errors: [{ severity: 'error', file: resourceFile(written), message }] };
  }
  const { source, secrets, referenced } = liftSecrets(written);
  const resource =
    source.source === written.source ? checked.resource : parseResource(source, options).resource;
  if (!resource) throw new Error(`Taking the secrets out of ${resourceFile(written)} broke it.`);
  const code = resource.kind === 'connector' ? resource.spec.openapiDigest : source.code;
  const command = writtenCommand(written);
  return { ...source, code, resource, secrets, referenced, warnings: checked.problems, command };
}

function sourceDiffs(edits: Parameters<typeof sourceDiff>[]): string[] {
  return edits.map((edit) => sourceDiff(...edit));
}

/** Work on a tenant's files, which can take seconds. What goes in and comes out is JSON, or bytes. */
export const fileTasks = {
  draft,
  checkProject,
  describeApi,
  outlineApi,
  setResourceKeys,
  sourceDiff,
  sourceDiffs,
  unknownNameWarnings,
  writtenCommand,
  writtenKeys,
};

export type FileTasks = typeof fileTasks;
