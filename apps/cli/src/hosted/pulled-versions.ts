import { join } from 'node:path';
import { writeText } from '../write-text.ts';
import type { ProjectApi } from './project-api.ts';
import { readState } from './session.ts';

/** The version of each resource that a folder last pulled. A deploy may overwrite edits up to it. */
export type PulledVersions = Record<string, number>;

const fileIn = (dir: string): string => join(dir, '.gangway', 'pulled.json');

const readAll = (dir: string) => readState<Record<string, PulledVersions>>(fileIn(dir), {});

export function readPulledVersions(dir: string, api: ProjectApi): PulledVersions {
  return readAll(dir)[api.label] ?? {};
}

export function savePulledVersions(
  dir: string,
  api: ProjectApi,
  versions: PulledVersions,
): Promise<void> {
  return writeText(fileIn(dir), JSON.stringify({ ...readAll(dir), [api.label]: versions }));
}
