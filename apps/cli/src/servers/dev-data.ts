import { existsSync } from 'node:fs';
import { mkdir, readFile, rename, writeFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import pg from 'pg';
import { GangwayError, tokenPrefix } from '#contracts';
import { cannotOpen } from '#control-plane/platform/database/database-errors';
import { generateMasterKey, newToken } from '#crypto';

/** What `gangway dev` keeps beside its database, so that links, tokens and grants survive a restart. */
export interface DevData {
  project: string;
  masterKey: string;
  signInSecret: string;
  serviceToken: string;
  adminToken: string;
  /** The variables that came from `.env`, to remove when they leave it. */
  fromEnvFile: string[];
  /** The resource files of the last good version. */
  loadedFiles: string[];
}

const dataFile = (folder: string): string => join(folder, 'dev.json');

export async function saveDevData(folder: string, data: DevData): Promise<void> {
  const draft = `${dataFile(folder)}.${process.pid}`;
  await writeFile(draft, JSON.stringify(data, null, 2), { mode: 0o600, flush: true });
  await rename(draft, dataFile(folder));
}

export async function openDevData(folder: string, projectFolder: string): Promise<DevData> {
  if (existsSync(dataFile(folder)))
    return JSON.parse(await readFile(dataFile(folder), 'utf8')) as DevData;
  const made = await mkdir(folder, { recursive: true, mode: 0o700 });
  if (made) await writeFile(join(folder, '.gitignore'), '*\n');
  const words = basename(projectFolder)
    .toLowerCase()
    .match(/[a-z0-9]+/g) ?? ['project'];
  const data = {
    project: words.join('-').slice(0, 40),
    masterKey: generateMasterKey(),
    signInSecret: newToken(''),
    serviceToken: newToken(tokenPrefix.service),
    adminToken: newToken(tokenPrefix.personal),
    fromEnvFile: [],
    loadedFiles: [],
  };
  await saveDevData(folder, data);
  return data;
}

/** Marks an empty database as one for development, and refuses any other that has no such mark. */
export async function adoptDatabase(url: string): Promise<void> {
  const client = new pg.Client({ connectionString: url, connectionTimeoutMillis: 10_000 });
  await client.connect().catch((cause: Error) => {
    throw cannotOpen(cause);
  });
  try {
    const { rows } = await client.query<{ tablename: string }>(
      `SELECT tablename FROM pg_tables WHERE schemaname NOT IN ('pg_catalog', 'information_schema')`,
    );
    if (!rows.length) await client.query('CREATE TABLE made_by_gangway_dev ()');
    else if (!rows.some(({ tablename }) => tablename === 'made_by_gangway_dev')) {
      throw new GangwayError(
        'config_error',
        'GANGWAY_DATABASE_URL names a database that gangway dev did not make. Unset it, or name an empty database.',
      );
    }
  } finally {
    await client.end();
  }
}
