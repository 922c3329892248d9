import { spawn } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { freePorts } from '../../../dist/apps/cli/src/servers/free-port.js';
import { createProject, eventually, type OwnStack, root, startStack } from '../../harness/index.ts';
import { Browser, mutate, withLink } from '../../people/fixtures.ts';
import { startMailServer } from '../../servers/mail-server.ts';
import { run } from '../programs.ts';
import { python } from './party.ts';

const folder = mkdtempSync(join(tmpdir(), 'gangway-'));
const [certificate, key, secret] = ['cert.pem', 'key.pem', 'password'].map((name) =>
  join(folder, name),
);
const printed = [];
let server, env, stack: OwnStack;

beforeAll(async () => {
  run(python.path('bin/openssl'), [
    ...['req', '-x509', '-newkey', 'rsa:2048', '-nodes', '-days', '1'],
    ...['-keyout', key, '-out', certificate],
    ...['-subj', '/CN=mail', '-addext', 'subjectAltName=IP:127.0.0.1'],
  ]);
  writeFileSync(secret, 'from a file\n');
  const port = String((await freePorts(1))[0]);
  const args = [join(root, 'test/interop/mail/server.py'), port, certificate, key, 'from a file'];
  server = spawn(python.path('bin/python'), args, { stdio: ['pipe', 'pipe', 'ignore'] });
  createInterface(server.stdout).on('line', (line) => printed.push(JSON.parse(line)));
  await eventually(() => expect(printed).toEqual([{}]), { timeoutMs: 60_000 });
  env = {
    GANGWAY_SMTP_HOST: '127.0.0.1',
    GANGWAY_SMTP_PORT: port,
    GANGWAY_SMTP_FROM: 'Gangway <gangway@example.com>',
    GANGWAY_SMTP_USERNAME: 'gangway',
    GANGWAY_SMTP_PASSWORD_FILE: secret,
  };
});
afterEach(() => stack?.stop());
afterAll(() => {
  server?.kill();
  rmSync(folder, { recursive: true });
});

async function nextMail() {
  await eventually(() => expect(printed).toHaveLength(2));
  const mail = printed.pop();
  return { ...mail, url: /^http\S+/m.exec(mail.text)![0] };
}

/** Invites someone, and waits until the invitation's mail has failed. */
async function expectFailure(settings: Record<string, string>, cause: RegExp) {
  stack = await startStack({ env: settings });
  const project = await createProject({}, { stack });
  const { person } = await mutate(project, 'invitePerson', { email: 'ben@example.com' }, withLink);
  const read = () =>
    project.graphql('query ($id: ID!) { person(id: $id) { invitationMail } }', person);
  await eventually(async () => expect((await read()).person.invitationMail).toBe('failed'), {
    timeoutMs: 60_000,
  });
  await eventually(() => expect(stack.controlPlane.logs()).toMatch(cause));
}

test('an invitation and a reset arrive over STARTTLS, and their links work', async () => {
  stack = await startStack({ env: { ...env, NODE_EXTRA_CA_CERTS: certificate } });
  const project = await createProject({}, { stack });
  await mutate(project, 'renameOrganisation', { name: 'Müller <b>& 株式会社' });
  await mutate(project, 'invitePerson', { email: "o'neil+x@example.com" });
  const invitation = await nextMail();
  expect(invitation).toMatchObject({
    to: ["o'neil+x@example.com"],
    headers: { From: 'Gangway <gangway@example.com>', Subject: `Join ${project.org} on Gangway` },
    text: expect.stringContaining('"Müller <b>& 株式会社"'),
  });
  const browser = new Browser(stack);
  expect((await browser.accept(invitation)).status).toBe(204);

  await browser.request('POST', '/v1/sign-in/forgot', {
    organisation: project.org,
    email: invitation.to[0],
  });
  expect(
    (await browser.accept(await nextMail(), { password: 'another long password' })).status,
  ).toBe(204);
  expect(stack.controlPlane.logs()).not.toMatch(/from a file|#link=/);
});

test('a server with an unknown certificate gets nothing', async () => {
  await expectFailure(env, /self-signed certificate/);
  expect(printed).toHaveLength(1);
});

test('nor does one that offers no STARTTLS', async () => {
  const plain = await startMailServer();
  await expectFailure({ ...plain.env, GANGWAY_SMTP_TLS: '' }, /STARTTLS/).finally(plain.close);
  expect(plain.to('ben@example.com')).toEqual([]);
});
