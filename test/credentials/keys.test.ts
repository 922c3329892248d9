import { execFile } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import { generateMasterKey, KeyRing } from '#crypto';
import {
  cleanEnv,
  eventually,
  gangwayBin,
  onPostgres,
  type OwnStack,
  startStack,
} from '../harness/index.ts';
import { connect } from './connect.ts';
import { as, askLease, during, files, reportRefusal, setUp, whoami } from './fixture.ts';
import { startMockProvider, withFields } from './mock-provider.ts';

let stack: OwnStack;

function gangway(
  args: string[],
  masterKey: string,
): Promise<{ failed: boolean; stdout: string; stderr: string }> {
  const env = { ...cleanEnv(), ...stack.env, GANGWAY_PORT: '0', GANGWAY_MASTER_KEY: masterKey };
  return new Promise((resolve) =>
    execFile(
      process.execPath,
      [gangwayBin, ...args],
      { env, timeout: 60_000 },
      (error, stdout, stderr) => resolve({ failed: error !== null, stdout, stderr }),
    ),
  );
}

async function restartWith(masterKey: string) {
  await stack.controlPlane.kill();
  await stack.controlPlane.start({ GANGWAY_MASTER_KEY: masterKey });
}

// Keys are rotated in production, beside other nodes' transactions, which PGlite does not have.
(onPostgres ? describe : describe.skip)('on PostgreSQL', () => {
  beforeAll(async () => {
    stack = await startStack();
  }, 120_000);
  afterAll(() => stack.stop());

  test('a missing master key stops the start, with the remedy', async () => {
    const { failed, stderr } = await gangway(['control-plane'], '');
    expect([failed, stderr]).toEqual([true, expect.stringMatching(/GANGWAY_MASTER_KEY/)]);
  });

  test('a new signing key is published before it signs, and earlier tokens still verify', async () => {
    const mock = await during(startMockProvider());
    const { project, ann } = await setUp(mock, undefined, { stack });
    const keyOf = ({ token }) =>
      JSON.parse(Buffer.from(token.split('.')[0], 'base64url').toString()).kid;
    expect(
      (await gangway(['keys', 'rotate', '--signing'], stack.env.GANGWAY_MASTER_KEY)).failed,
    ).toBe(false);
    await eventually(async () =>
      expect((await project.request('GET', '/.well-known/jwks.json')).body.keys).toHaveLength(2),
    );
    expect(keyOf(await project.user('ben'))).toBe(keyOf(ann));
    await ann.tools();

    // Stands for the two minutes after which the new key takes over.
    await stack.sql(`UPDATE signing_keys SET signs_from = now() WHERE signs_from > now()`);
    await restartWith(stack.env.GANGWAY_MASTER_KEY);
    await eventually(() => ann.tools());
    const cleo = await project.user('cleo');
    expect(keyOf(cleo)).not.toBe(keyOf(ann));
    await cleo.tools();
  }, 120_000);

  test('the master key is replaced beside refreshes, and the old one cannot go until it is unused', async () => {
    const [oldKey, newKey] = [stack.env.GANGWAY_MASTER_KEY, generateMasterKey()];
    const both = `${newKey},${oldKey}`;
    const oldName = KeyRing.parse(oldKey).primary;
    const mock = await during(startMockProvider());
    mock.quirks['/register'] = withFields({ client_secret: 'registered' });
    const keys = 'auth: oauth\nheaders:\n  X-Api-Key: typed-in\n  X-Team: "{{ .env.TEAM }}"';
    const { project, ann } = await setUp(mock, keys, { stack, variables: { TEAM: 'blue' } });
    const idle = await project.user('idle');
    for (const user of [ann, idle]) await connect(user, 'app', as(mock, 'ann'));
    const many = Object.fromEntries(Array.from({ length: 600 }, (_, n) => [`V${n}`, `value ${n}`]));
    await project.deploy(files(mock.url, keys), many);

    const [wrong, early] = await Promise.all([
      gangway(['control-plane'], newKey),
      gangway(['keys', 'rotate'], both),
    ]);
    expect([wrong.failed, wrong.stderr]).toEqual([
      true,
      expect.stringContaining(`key ${oldName} is in use`),
    ]);
    expect([early.failed, early.stderr]).toEqual([true, expect.stringContaining('Restart them')]);

    // A value that does not open stands for a run that was cut short: the rest is kept, and it resumes.
    const damage = (change) =>
      stack.sql(`UPDATE grants SET tokens = ${change} WHERE user_id = $1`, [idle.id]);
    await restartWith(both);
    await damage(`tokens || 'A'`);
    let rotating = true;
    const rotation = gangway(['keys', 'rotate', '--json'], both).finally(() => (rotating = false));
    while (rotating) {
      expect(await reportRefusal(ann, stack)).toHaveProperty('lease');
      await sleep(20);
    }
    const partial = await rotation;
    expect([partial.failed, partial.stderr]).toEqual([
      true,
      expect.stringMatching(/Re-sealed \d+ of \d+/),
    ]);
    expect(partial.stderr).toContain('does not open: grant.tokens');
    expect(JSON.parse(partial.stdout).keys[1]).toEqual({
      name: oldName,
      secrets: 1,
      state: 'in_use',
    });

    await damage('left(tokens, -1)');
    const { resealed, keys: ring } = JSON.parse(
      (await gangway(['keys', 'rotate', '--json'], both)).stdout,
    );
    expect([resealed, ring[1].state]).toEqual([1, 'unused']);

    await restartWith(newKey);
    expect((await askLease(idle, undefined, stack)).lease.headers).toMatchObject({
      'x-api-key': 'typed-in',
      'x-team': 'blue',
    });
    for (const user of [ann, idle])
      expect(await reportRefusal(user, stack)).toHaveProperty('lease');
    expect(await whoami(ann)).toBe('ann');
  }, 240_000);
});
