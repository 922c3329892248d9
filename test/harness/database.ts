import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { cp, mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import pg from 'pg';
import { startEmbeddedDatabase } from '../../dist/apps/cli/src/servers/embedded-database.js';

const serverUrl = process.env.GANGWAY_TEST_DATABASE_URL;

/** Whether the suite runs on real PostgreSQL, where races that PGlite hides can happen. */
export const onPostgres = Boolean(serverUrl);

export interface TestDatabase {
  settings: {
    database_url: string;
    database_pool?: number;
    database_prepared_statements?: boolean;
  };
  drop(): Promise<void>;
}

export async function runSql(url: string, text: string, values: unknown[] = []) {
  const client = new pg.Client({ connectionString: url });
  await client.connect();
  try {
    return (await client.query(text, values)).rows;
  } finally {
    await client.end();
  }
}

async function onServer(server: string): Promise<TestDatabase> {
  const url = new URL(server);
  const name = `gangway_${randomUUID().replaceAll('-', '')}`;
  await runSql(server, `CREATE DATABASE ${name}`);
  url.pathname = name;
  return {
    settings: { database_url: url.href },
    drop: async () => void (await runSql(server, `DROP DATABASE ${name} WITH (FORCE)`)),
  };
}

/** Runs PGlite on a folder, as `gangway dev` does. */
export async function openEmbedded(folder: string): Promise<TestDatabase> {
  const steps: (() => unknown)[] = [];
  const settings = await startEmbeddedDatabase(folder, {
    add: (step) => steps.unshift(step),
    exit: () => undefined,
  });
  return {
    settings,
    drop: async () => {
      for (const step of steps) await step();
    },
  };
}

/** An empty database: on the server that GANGWAY_TEST_DATABASE_URL names, or else embedded. */
export async function createDatabase(server = serverUrl): Promise<TestDatabase> {
  if (server) return onServer(server);
  const parent = await mkdtemp(join(tmpdir(), 'gangway-test-'));
  const folder = join(parent, 'database');
  // Copying an empty database is several times quicker than making one.
  const template = process.env.GANGWAY_TEST_TEMPLATE;
  if (template && existsSync(template)) await cp(template, folder, { recursive: true });
  const embedded = await openEmbedded(folder);
  return {
    settings: embedded.settings,
    drop: () => embedded.drop().then(() => rm(parent, { recursive: true })),
  };
}
