import { useBrowser } from '../browser/browser.ts';
import {
  button,
  connectorFile,
  dialog,
  fill,
  look,
  row,
  sees,
  submit,
} from '../console/console-steps.ts';
import {
  createProject,
  eventually,
  type OwnStack,
  startStack,
  type TestProject,
  TestUser,
} from '../harness/index.ts';
import { startIdentityProvider } from '../servers/identity-provider.ts';
import { startMailServer } from '../servers/mail-server.ts';
import { startMcpServer } from '../servers/mcp-server.ts';
import { withDirectory } from './directory.ts';
import { Browser, join, mutate, password, withLink } from './fixtures.ts';

const open = useBrowser();
let mail: Awaited<ReturnType<typeof startMailServer>>;
let stack: OwnStack, project: TestProject, shop;

beforeAll(async () => {
  mail = await startMailServer();
  shop = await startMcpServer({ tools: [{ name: 'refund' }] });
  stack = await startStack({
    env: { ...mail.env, GANGWAY_LIMITS_ORGANISATION_MAILS_PER_DAY: '6' },
  });
});
beforeEach(async () => {
  mail.hooks.before = async () => {};
  project = await createProject({}, { stack });
});
afterAll(() => Promise.all([stack.stop(), mail.close(), shop.close()]));

const invite = (email: string, of = project) => mutate(of, 'invitePerson', { email }, withLink);
const stateOf = async (id: string) =>
  (await project.graphql('query ($id: ID!) { person(id: $id) { invitationMail } }', { id })).person
    .invitationMail;
const becomes = (id: string, state: string) =>
  eventually(async () => expect(await stateOf(id)).toBe(state));
const forgot = (email: string, organisation = project.org) =>
  new Browser(stack).request('POST', '/v1/sign-in/forgot', { organisation, email });
const refusal = (responseCode: number) => Object.assign(new Error('No.'), { responseCode });

test('in a browser: an invitation says what became of its mail, and a forgotten password is reset', async () => {
  const { cookie } = await project.member('ada@example.com', { orgAdmin: true });
  const page = await open(`${cookie.url}/console/people`, cookie);
  const held = Promise.withResolvers();
  mail.hooks.before = (to) =>
    to === 'gone@example.com' ? Promise.reject(refusal(550)) : held.promise;

  await button(page, 'Invite').click();
  await submit(page, 'Create invitation', { 'E-mail address': 'ben@example.com' });
  await sees(dialog(page), 'Gangway is trying to e-mail it.');
  held.resolve(undefined);
  await sees(dialog(page), 'It was sent by e-mail.');
  await look(page, 'invitation-mailed');
  await submit(page, 'Done');
  await button(page, 'Invite').click();
  await submit(page, 'Create invitation', { 'E-mail address': 'gone@example.com' });
  await sees(dialog(page), 'The e-mail could not be sent');
  await submit(page, 'Done');
  await page.reload();
  await sees(row(page, 'gone@example.com'), 'e-mail not sent');

  expect(
    (await new Browser(stack).accept(await mail.nth('ben@example.com'), { name: 'Ben' })).status,
  ).toBe(204);
  const ben = await open(`${cookie.url}/sign-in?org=${project.org}`);
  await ben.getByRole('link', { name: 'Forgot your password?' }).click();
  await sees(ben, 'Reset your password');
  await fill(ben, { 'E-mail address': 'ben@example.com' });
  await button(ben, 'E-mail me a link').click();
  await sees(ben, 'Gangway will try to e-mail it a link');
  await look(ben, 'forgot-password');
  const reset = await mail.nth('ben@example.com', 2);
  await ben.goto(reset.url);
  await fill(ben, { Password: 'another long password', 'Password again': 'another long password' });
  await button(ben, 'Set password').click();
  await ben.waitForURL(/\/o\//);
  const signIn = async (given: string) =>
    (await new Browser(stack).signIn(project.org, 'ben@example.com', given)).status;
  expect([await signIn(password), await signIn('another long password')]).toEqual([401, 204]);
  expect((await new Browser(stack).accept(reset)).status).toBe(404);
});

test('a mail server that asks for another try gets one', async () => {
  let tries = 0;
  mail.hooks.before = async () => (tries++ ? undefined : Promise.reject(refusal(451)));
  await becomes((await invite('grey@example.com')).person.id, 'sent');
  expect([tries, mail.to('grey@example.com').length]).toEqual([2, 1]);
});

test('one address gets few invitations, and one organisation few in all', async () => {
  const states = [];
  for (const name of ['a', 'a', 'a', 'a', 'b', 'c', 'd', 'e']) {
    const { person } = await invite(`${name}@bulk.example`);
    await eventually(async () => expect(await stateOf(person.id)).not.toBe('sending'));
    states.push(await stateOf(person.id));
  }
  expect(states.join(' ')).toBe('sent sent sent over_limit sent sent sent over_limit');
  expect([mail.to('a@bulk.example').length, mail.to('e@bulk.example').length]).toEqual([3, 0]);
  await invite('e@bulk.example', await createProject({}, { stack }));
  await mail.nth('e@bulk.example');
});

test('"Forgot password" answers all alike, and mails only those whom a password lets in', async () => {
  const members = {};
  for (const name of ['fay', 'sus', 'sso', 'due'])
    members[name] = await join(project, `${name}@reset.example`);
  await invite('new@reset.example');
  for (const name of ['fay', 'sus', 'sso', 'due', 'new']) await mail.nth(`${name}@reset.example`);
  await mutate(project, 'setPersonSuspended', { id: members['sus'].id, suspended: true });
  await stack.sql(`UPDATE users SET password_hash = NULL WHERE email = 'sso@reset.example'`);
  await stack.sql(`UPDATE users SET sign_in_due_at = now() WHERE email = 'due@reset.example'`);
  const fromAdmin = await mutate(
    project,
    'createPasswordResetLink',
    { id: members['fay'].id },
    withLink,
  );

  const held = Promise.withResolvers();
  mail.hooks.before = () => held.promise;
  const others = ['sus', 'sso', 'due', 'new', 'nobody'].map((name) => `${name}@reset.example`);
  const answers = [await forgot('fay@reset.example', 'no-such-organisation')];
  for (const email of [...others, 'fay@reset.example']) answers.push(await forgot(email));
  expect(new Set(answers.map(({ status, body }) => `${status} ${body ?? ''}`))).toEqual(
    new Set(['202 ']),
  );
  held.resolve(undefined);
  const own = await mail.nth('fay@reset.example', 2);
  expect(others.map((email) => mail.to(email).length)).toEqual([1, 1, 1, 1, 0]);

  // A stranger's request has taken nothing from her.
  expect(await members['fay'].browser.email()).toBe('fay@reset.example');
  expect((await new Browser(stack).accept(fromAdmin.link)).status).toBe(204);
  expect((await new Browser(stack).accept(own)).status).toBe(404);

  for (const email of ['fay@reset.example', 'nobody@reset.example']) {
    const statuses = [];
    for (let count = 0; count < 3; count++) statuses.push((await forgot(email)).status);
    expect(statuses).toEqual([202, 202, 429]);
  }
});

test('an address that a directory gives a member leads to no password', async () => {
  const { project: acme, add, patch, search } = await withDirectory({}, stack);
  await join(acme, 'pat@scim.example');
  await mail.nth('pat@scim.example');
  const [pat] = (await search('Users', 'userName eq "pat@scim.example"')).Resources;
  for (const [id, value] of [
    [await add('sam@scim.example'), 'sam@other.example'],
    [pat.id, 'pat@other.example'],
  ]) {
    expect(
      (await patch(`/Users/${id}`, { op: 'replace', path: 'emails', value: [{ value }] })).status,
    ).toBe(200);
    await forgot(value, acme.org);
  }
  await forgot('pat@scim.example', acme.org);
  await mail.nth('pat@scim.example', 2);
  expect([...mail.to('sam@other.example'), ...mail.to('pat@other.example')]).toEqual([]);
});

test('"Forgot password" mails nothing while single sign-on is required', async () => {
  await join(project, 'kim@example.com');
  await mail.nth('kim@example.com');
  const { redirectUri, signInUrl } = (
    await project.graphql('{ singleSignOn { redirectUri signInUrl } }')
  ).singleSignOn;
  const { issuer, clientId, clientSecret, ...idp } = await startIdentityProvider([redirectUri]);
  const ada = new Browser(stack);
  try {
    await mutate(project, 'setSingleSignOn', {
      input: { issuer, clientId, clientSecret, domains: [] },
    });
    idp.accounts.set('ada', { email: 'admin@example.com', email_verified: true });
    const { headers } = await ada.request('GET', signInUrl);
    await ada.request('GET', (await idp.signIn(headers.get('location')!, 'ada')).href);
  } finally {
    await idp.close();
  }
  const as = ada.headers;
  await mutate(project, 'requireSingleSignOn', { required: true }, { as });

  expect((await forgot('kim@example.com')).status).toBe(202);
  // This takes more steps than a reset, and is begun later.
  await mutate(project, 'invitePerson', { email: 'lee@example.com' }, { as });
  await mail.nth('lee@example.com');
  expect(mail.to('kim@example.com')).toHaveLength(1);
  await mutate(project, 'requireSingleSignOn', { required: false }, { as });
  await forgot('kim@example.com');
  expect((await mail.nth('kim@example.com', 2)).subject).toContain('Reset your password');
});

test('approvers are told once, without the arguments, and names stay text', async () => {
  await project.deploy({
    'connectors/shop.yaml': connectorFile(
      shop.url,
      `security: { access: true, ask: [{ names: [refund], approvers: '{{ has "finance" .user.groups }}' }] }`,
    ),
  });
  const name = 'Eve"\r\nBcc: spy@example.com\n\nhttps://evil.example/\n<b>\u202e';
  const { headers } = await project.member('eve@example.com', { name });
  const asked = { project: 'main', invoke: true };
  const eve = new TestUser(
    (await project.request('POST', '/v1/session/runtime-token', asked, headers)).body,
  );
  const boss = await project.member('boss@example.com');
  await mutate(project, 'updatePerson', { id: boss.id, input: { groups: ['finance'] } });
  await eventually(async () =>
    expect((await eve.invoke('/mcp/shop/refund', { order: 'ORDER-77' })).body.error?.code).toBe(
      'approval_required',
    ),
  );

  const letter = await mail.nth('boss@example.com');
  expect(letter).toMatchObject({
    recipients: ['boss@example.com'],
    subject: `A request in ${project.org} waits for your approval`,
    url: `${stack.controlPlane.url}/o/${project.org}/approvals?project=main`,
  });
  expect(letter.html).toBeUndefined();
  expect(letter.text).toMatch(
    /^"Eve' Bcc: spy@example.com https:\/\/evil.example\/ <b> \(eve@example.com\)" wants to use "refund"/,
  );
  expect(JSON.stringify(letter)).not.toContain('ORDER-77');
  expect(mail.to('eve@example.com')).toEqual([]);
  await sees(await open(letter.url, boss.cookie), 'ORDER-77');
  expect(mail.to('boss@example.com')).toHaveLength(1);
});
