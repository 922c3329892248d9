import { freePorts } from '../../dist/apps/cli/src/servers/free-port.js';
import {
  bearer,
  createProject,
  eventually,
  readReply,
  sendJson,
  ServerProcess,
  sharedStack,
} from '../harness/index.ts';
import { Browser, operator } from './fixtures.ts';

const stack = sharedStack();
const unique = (name: string) => `${name}-${Date.now()}`;

test('`org create` invites a first admin, and `org admin` lets a locked-out one back in', async () => {
  const slug = unique('acme');
  const invitation = await operator(
    stack,
    'org',
    'create',
    slug,
    '--admin',
    'Ada@example.com',
    '--name',
    'Acme Ltd',
  );
  const first = new Browser(stack);
  await first.accept(invitation);
  expect((await first.request('GET', '/v1/session')).body).toMatchObject({
    user: { email: 'ada@example.com', orgAdmin: true },
    organisation: { slug, name: 'Acme Ltd' },
    projects: [{ slug: 'main', admin: true }],
  });

  const [reset] = await Promise.all([
    operator(stack, 'org', 'admin', slug, 'ada@example.com'),
    expect(operator(stack, 'org', 'create', slug, '--admin', 'eve@example.com')).rejects.toThrow(
      `There is an organisation "${slug}" already`,
    ),
  ]);
  const second = new Browser(stack);
  await second.accept(reset, { password: 'remembered this time' });
  expect([await first.email(), await second.email()]).toEqual([undefined, 'ada@example.com']);
});

test('a runtime credential serves its organisations alone, and is rotated and revoked', async () => {
  const [served, other] = await Promise.all([createProject(), createProject()]);
  const name = unique('edge');
  const credentials = (...args: string[]) => operator(stack, 'runtime-credentials', ...args);
  const { secret } = await credentials('create', name, '--org', served.org);
  const [port] = await freePorts(1);
  const runtime = new ServerProcess('runtime', port, {
    GANGWAY_PUBLIC_URL: stack.controlPlane.url,
    GANGWAY_RUNTIME_URL: `http://127.0.0.1:${port}`,
    GANGWAY_RUNTIME_TOKEN: secret,
  });
  const [ann, bo] = [await served.user('ann'), await other.user('bo')];
  const status = async (user: typeof ann) =>
    (await user.request('GET', '/v1/tools', undefined, { runtime })).status;
  const accepts = async (credential: string) => {
    const url = `${stack.controlPlane.url}/internal/tokens.exchange`;
    const { body } = await readReply(
      sendJson('POST', url, { personalToken: 'none' }, { headers: bearer(credential) }),
    );
    return !body.error.message.includes("runtime's credential");
  };

  await runtime.start();
  try {
    expect([await status(ann), await status(bo)]).toEqual([200, 403]);

    const next = (await credentials('rotate', name)).secret;
    expect([await accepts(secret), await accepts(next), await status(ann)]).toEqual([
      true,
      true,
      200,
    ]);
    const [listed, last] = await Promise.all([
      credentials('list'),
      credentials('rotate', name, '--grace', '0'),
    ]);
    expect(listed).toContainEqual(expect.objectContaining({ name, organisations: [served.org] }));
    await eventually(async () => expect(await status(ann)).toBe(503));
    expect([await accepts(secret), await accepts(next), await accepts(last.secret)]).toEqual([
      false,
      false,
      true,
    ]);

    await credentials('revoke', name);
    await eventually(async () => expect(await accepts(last.secret)).toBe(false));
  } finally {
    await runtime.kill('SIGKILL');
  }
});
