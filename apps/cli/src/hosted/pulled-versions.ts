import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import { canonicalJson, GangwayError } from '#contracts';
import { writeText } from '../io/write-text.ts';
import type { ProjectApi } from './project-api.ts';
import { readState } from './session.ts';

/** The version of each resource that a folder last pulled. A deploy may overwrite edits up to it. */
export type PulledVersions = Record<string, number>;

/** It is committed with the files, so that every clone which has the edits knows that it has them. */
export const pulledFile = 'gangway.pulled.json';
/** Where 0.1.0 kept it. */
const earlierFile = join('.gangway', 'pulled.json');

const byProject = z.record(z.string(), z.record(z.string(), z.number().int()));

function readAll(dir: string): Record<string, PulledVersions> {
  const { data } = byProject.safeParse(
    readState(join(dir, pulledFile), readState(join(dir, earlierFile), {})),
  );
  if (data) return data;
  throw new GangwayError(
    'config_error',
    `${pulledFile} is not as "gangway pull" wrote it. Delete it, and pull again.`,
  );
}

export function readPulledVersions(dir: string, api: ProjectApi): PulledVersions {
  return readAll(dir)[api.label] ?? {};
}

/** Sorted, with a line for each resource, so that two people's pulls merge. */
export async function savePulledVersions(
  dir: string,
  api: ProjectApi,
  versions: PulledVersions,
): Promise<void> {
  const all: unknown = JSON.parse(canonicalJson({ ...readAll(dir), [api.label]: versions }));
  await writeText(join(dir, pulledFile), `${JSON.stringify(all, null, 2)}\n`);
  await rm(join(dir, earlierFile), { force: true });
}
