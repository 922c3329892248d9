import { execFileSync } from 'node:child_process';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import pg from 'pg';
import { TestChat } from '../chat/chat-client.ts';
import { modelFile } from '../chat/scene.ts';
import { startDatabaseLink } from '../harness/database-link.ts';
import {
  bearer,
  createDatabase,
  createProject,
  eventually,
  onPostgres,
  runGangway,
  sendJson,
  startStack,
} from '../harness/index.ts';
import { serviceFolder, startPgBouncer, startPostgres } from '../harness/services.ts';
import { startModel } from '../servers/model.ts';

const cleanUps = [];
afterEach(async () => {
  while (cleanUps.length) await cleanUps.pop()();
});

async function stackOn(database_url: string, runtimes = 0) {
  const settings = { database_url, database_prepared_statements: false };
  const stack = await startStack({
    database: { settings, drop: async () => undefined },
    runtimes,
    env: runtimes ? {} : { GANGWAY_RUNTIME_URL: 'http://127.0.0.1:1' },
  });
  cleanUps.push(stack.stop);
  return stack;
}

async function emptyDatabase() {
  const database = await createDatabase();
  cleanUps.push(database.drop);
  return database.settings.database_url;
}

async function closedAfter<Part extends { url: string; close() }>(starting: Promise<Part>) {
  const part = await starting;
  cleanUps.push(() => part.close());
  return part;
}

const readiness = async ({ url }) => (await fetch(`${url}/readyz`)).status;

(onPostgres ? describe : describe.skip)('the connections to PostgreSQL', () => {
  test('work through PgBouncer in transaction mode, and recover when its own go silent', async () => {
    const link = await closedAfter(startDatabaseLink(await emptyDatabase()));
    const pooler = await closedAfter(startPgBouncer(link.url));
    const model = await closedAfter(startModel(['Hello']));
    const stack = await stackOn(pooler.url, 1);
    const project = await createProject({ 'models/default.yaml': modelFile(model.url) }, { stack });
    const chat = new TestChat(await project.user('ann'));
    expect((await chat.say('Hi')).text).toBe('Hello');

    await Promise.all(Array.from({ length: 12 }, () => stack.sql('SELECT pg_sleep(0.2)')));
    link.silence();
    await eventually(() => expect(stack.controlPlane.logs()).toContain('gone silent'), {
      timeoutMs: 60_000,
    });
    await eventually(async () => expect(await readiness(stack.runtime)).toBe(200));
    await eventually(async () => expect((await chat.stored()).messages).toHaveLength(2));
  });

  test('are replaced when they go silent, but not while a statement is only slow', async () => {
    const url = await emptyDatabase();
    const link = await closedAfter(startDatabaseLink(url));
    const stack = await stackOn(link.url);
    const project = await createProject({}, { stack });

    const blocker = new pg.Client(url);
    await blocker.connect();
    await blocker.query('BEGIN; LOCK resources');
    const slow = project.deploy({ 'gangway.yaml': 'display_name: Slow' });
    await blocker.query('SELECT pg_sleep(6); COMMIT').finally(() => blocker.end());
    await slow;
    expect(stack.controlPlane.logs()).not.toContain('gone silent');

    link.silence();
    await eventually(() => expect(stack.controlPlane.logs()).toContain('gone silent'));
    await eventually(async () => expect(await readiness(stack.controlPlane)).toBe(200));
    await project.deploy({ 'gangway.yaml': 'display_name: After' });
  });

  test('keep one for the feed of changes, while all the others wait', async () => {
    const url = await emptyDatabase();
    const { controlPlane, env } = await stackOn(url);
    const feed = await fetch(`${controlPlane.url}/internal/feed`, {
      headers: bearer(env.GANGWAY_RUNTIME_TOKEN),
    });
    let lines = 0;
    feed.body.pipeTo(new WritableStream({ write: () => void lines++ })).catch(() => undefined);

    const blocker = new pg.Client(url);
    await blocker.connect();
    cleanUps.push(() => blocker.end());
    await blocker.query('BEGIN; LOCK api_tokens');
    const strangers = Array.from({ length: 20 }, (_, n) =>
      sendJson(
        'POST',
        `${controlPlane.url}/graphql`,
        { query: '{ connectors(project: "main") { nodes { slug } } }' },
        { headers: bearer(`unknown${n}`) },
      ),
    );
    const waiting = `SELECT FROM pg_locks WHERE relation = 'api_tokens'::regclass AND NOT granted
      AND database = (SELECT oid FROM pg_database WHERE datname = current_database())`;
    await eventually(async () =>
      expect((await blocker.query(waiting)).rowCount).toBeGreaterThan(8),
    );
    lines = 0;
    await eventually(() => expect(lines).toBeGreaterThan(3));
    await blocker.query('COMMIT');
    await Promise.all(strangers);
  });

  test('name sslrootcert when a private authority signed the certificate, and then trust it', async () => {
    const owner = serviceFolder('certificates');
    cleanUps.push(() => rm(owner.cwd, { recursive: true }));
    const certificate = (name: string, more = '') =>
      execFileSync(
        'openssl',
        `req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=${name} -keyout ${name}.key -out ${name}.pem ${more}`
          .trim()
          .split(' '),
        { ...owner, stdio: 'ignore' },
      );
    certificate('ca');
    certificate('server', '-CA ca.pem -CAkey ca.key -addext subjectAltName=DNS:localhost');
    const postgres = await closedAfter(
      startPostgres({
        fsync: 'off',
        ssl: 'on',
        ssl_cert_file: join(owner.cwd, 'server.pem'),
        ssl_key_file: join(owner.cwd, 'server.key'),
      }),
    );
    const authority = `sslrootcert=${join(owner.cwd, 'ca.pem')}`;
    const stack = await stackOn(
      `${postgres.url}?sslmode=verify-ca&uselibpqcompat=true&${authority}`,
    );
    const startWith = (url: string) =>
      runGangway(['keys', 'status'], { env: { ...stack.env, GANGWAY_DATABASE_URL: url } });
    const named = postgres.url.replace('127.0.0.1', 'localhost');

    expect((await startWith(`${named}?sslmode=require`)).stderr).toContain('add sslrootcert=');
    expect(await startWith(`${named}?sslmode=require&${authority}`)).toMatchObject({ code: 0 });
    expect((await startWith(`${postgres.url}?sslmode=verify-full&${authority}`)).stderr).toContain(
      'sslmode=verify-ca&uselibpqcompat=true',
    );
  });
});
