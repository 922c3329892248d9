import { connectorFile } from '../chat/scene.ts';
import { dump } from '../credentials/fixture.ts';
import { bearer, eventually, oneSecond, TestUser } from '../harness/index.ts';
import { startMcpServer } from '../servers/mcp-server.ts';
import { withDirectory } from './directory.ts';
import { attempt, join, mutate, personOf, withToken } from './fixtures.ts';

let mcp;
beforeAll(async () => (mcp = await startMcpServer({ tools: [{ name: 'echo' }] })));
afterAll(() => mcp.close());

const work = (value: string) => [{ type: 'work', primary: true, value }];

test('a directory looks someone up, makes them once, and finds them by each filter', async () => {
  const { scim, search, project } = await withDirectory();
  const none = await scim('GET', '/Users?filter=userName+eq+%22nobody%22');
  expect(none.headers.get('content-type')).toContain('application/scim+json');
  expect([none.status, none.body]).toMatchObject([200, { totalResults: 0, Resources: [] }]);

  const user = {
    userName: 'Ann@corp.example',
    externalId: 'Ann',
    password: 'sent-regardless',
    name: { givenName: 'Ann', familyName: 'Lee' },
    emails: work('Ann.Lee@example.com'),
    roles: [{ value: 'admin' }],
  };
  const { status, body, headers } = await scim('POST', '/Users', user);
  expect([status, body.active, headers.get('location')]).toEqual([201, true, body.meta.location]);
  expect((await scim('POST', '/Users', { ...user, userName: 'ANN@corp.example' })).status).toBe(
    409,
  );
  expect((await scim('POST', '/Users', { ...user, userName: 'other' })).body.scimType).toBe(
    'uniqueness',
  );
  expect(await personOf(project, 'ann.lee@')).toMatchObject({
    id: body.id,
    name: 'Ann Lee',
    orgAdmin: false,
    signInMethod: null,
  });
  expect(await dump(project.stack)).not.toContain(user.password);

  for (const [filter, total] of Object.entries({
    'username EQ "ann@CORP.example"': 1,
    'externalId eq "Ann" and active eq true': 1,
    'externalId eq "ann"': 0,
    'emails[type eq "work"].value eq "ann.lee@example.com"': 1,
    'emails[type eq "home"].value eq "ann.lee@example.com"': 0,
    'userName eq "ann.lee@example.com"': 0,
    'userName eq "x\\" and y"': 0,
    'id eq "no uuid"': 0,
  })) {
    expect([filter, (await search('Users', filter)).totalResults]).toEqual([filter, total]);
  }
  for (const filter of [
    'title eq "x"',
    'userName co "a"',
    'userName eq "a" or active eq true',
    'userName eq "\\u0000"',
  ])
    expect(await search('Users', filter)).toMatchObject({
      status: '400',
      scimType: 'invalidFilter',
    });
  expect((await scim('POST', '/Users', '{')).body).toMatchObject({
    status: '400',
    scimType: 'invalidSyntax',
  });
});

test.each([
  ['Entra', 'PATCH', { Operations: [{ op: 'Replace', path: 'active', value: 'False' }] }],
  ['Okta', 'PATCH', { Operations: [{ op: 'replace', value: { active: false } }] }],
  ["Okta's wizard", 'PUT', { userName: 'ann@example.com', active: false }],
])(
  'a deactivation by %s ends sessions, tokens and calls, until a reactivation',
  async (_by, method, body) => {
    const { project, scim, patch, search } = await withDirectory({
      'connectors/desk.yaml': connectorFile(mcp.url),
    });
    const ann = await project.member('ann@example.com');
    const input = { name: 'Client', scopes: ['invoke', 'mcp'] };
    const { secret } = await mutate(
      project,
      'createPersonalToken',
      { project: 'main', input },
      { ...withToken, as: ann.headers },
    );
    const page = await ann.user();
    const client = new TestUser({ access_token: secret, runtime_url: page.runtimeUrl });
    const statuses = async () => [
      (await page.request('GET', '/v1/tools')).status,
      (await client.invoke('/mcp/desk/echo')).status,
    ];
    await eventually(async () => expect(await statuses()).toEqual([200, 200]));

    const path = `/Users/${ann.id}`;
    expect((await scim(method, path, body)).body.active).toBe(false);
    await oneSecond();
    expect(await statuses()).toEqual([401, 401]);
    await expect(ann.user()).rejects.toThrow();
    expect((await search('Users', 'userName eq "ann@example.com"')).Resources).toMatchObject([
      { active: false },
    ]);

    expect((await patch(path, { op: 'Replace', path: 'active', value: 'True' })).body.active).toBe(
      true,
    );
    expect((await scim('DELETE', path)).status).toBe(204);
    expect([(await scim('GET', path)).status, await personOf(project, 'ann@')]).toEqual([
      404,
      undefined,
    ]);
  },
);

test("a directory lifts no admin's suspension, and takes over no admin or password", async () => {
  const { project, patch, add } = await withDirectory();
  const id = await add('ann@example.com');
  await mutate(project, 'setPersonSuspended', { id, suspended: true });
  for (const active of [true, false, true]) {
    const { body } = await patch(`/Users/${id}`, { op: 'replace', value: { active } });
    expect([body.active, (await personOf(project, 'ann@')).status]).toEqual([active, 'suspended']);
  }

  const admin = `/Users/${project.adminId}`;
  expect((await patch(admin, { op: 'replace', value: { active: false } })).status).toBe(409);
  for (const path of [admin, `/Users/${(await join(project, 'bob@example.com')).id}`])
    expect(
      (await patch(path, { op: 'replace', path: 'emails', value: work('eve@example.com') })).status,
    ).toBe(200);
  expect(await personOf(project, 'eve@')).toBeUndefined();
});

test('an admin who lifts their own suspension brings back nobody whom the directory has deactivated', async () => {
  const { project, patch, add, scim } = await withDirectory();
  const [ann, bob] = [await add('ann@example.com'), await add('bob@example.com')];
  const setActive = (id, active) => patch(`/Users/${id}`, { op: 'replace', value: { active } });
  const lift = (id) => attempt(project, 'setPersonSuspended', { id, suspended: false });
  await mutate(project, 'setPersonSuspended', { id: ann, suspended: true });
  expect((await scim('GET', `/Users/${ann}`)).body.active).toBe(true);

  for (const id of [ann, bob]) {
    await setActive(id, false);
    expect((await lift(id)).error.message).toContain('Activate them there first.');
  }
  expect((await personOf(project, 'ann@')).status).toBe('suspended');

  await setActive(ann, true);
  await lift(ann);
  expect((await personOf(project, 'ann@')).status).toBe('invited');

  const { organisationTokens } = await project.graphql(
    '{ organisationTokens { nodes { id name } } }',
  );
  await mutate(project, 'revokeToken', {
    id: organisationTokens.nodes.find(({ name }) => name === 'Directory').id,
  });
  await lift(bob);
  expect((await personOf(project, 'bob@')).status).toBe('invited');
});

test("Entra's paths all reach the same attributes, and a failed PATCH changes nothing", async () => {
  const { project, patch, add, scim } = await withDirectory();
  const id = await add('ann@example.com');
  const enterprise = 'urn:ietf:params:scim:schemas:extension:enterprise:2.0:User';
  const { body } = await patch(
    `/Users/${id}`,
    { op: 'Replace', path: 'emails[type eq "work"].value', value: 'lee@example.com' },
    { op: 'Add', path: `${enterprise}:department`, value: 'Sales' },
    { op: 'Add', path: 'phoneNumbers[type eq "fax"].value', value: '1' },
    {
      op: 'replace',
      value: { 'name.givenName': 'Ann', 'NAME.familyname': 'Lee', [enterprise]: {} },
    },
    { op: 'replace', path: 'urn:ietf:params:scim:schemas:core:2.0:User:userName', value: 'lee' },
  );
  expect(body).toMatchObject({
    id,
    userName: 'lee',
    emails: [{ type: 'work', value: 'lee@example.com' }],
  });
  expect(await personOf(project, 'lee@')).toMatchObject({ id, name: 'Ann Lee' });

  const refused = await patch(
    `/Users/${id}`,
    { op: 'replace', path: 'userName', value: 'x' },
    { op: 'replace', path: 'active', value: 'no' },
  );
  expect([refused.status, (await scim('GET', `/Users/${id}`)).body]).toEqual([400, body]);
});

test('groups follow both directories, and policy follows groups', async () => {
  const { project, scim, patch, add, search } = await withDirectory({
    'connectors/desk.yaml': connectorFile(
      mcp.url,
      `security:\n  access: '{{ has "Sales" .user.groups }}'`,
    ),
  });
  const member = await project.member('ann@example.com');
  const [ann, bob, cy] = [member.id, await add('bob@example.com'), await add('cy@example.com')];
  await mutate(project, 'addToGroup', { group: 'own', people: [ann] });
  const values = (...ids: string[]) => ids.map((value) => ({ value }));
  const { body } = await scim('POST', '/Groups', {
    displayName: 'Team',
    members: values(ann, bob),
  });
  const path = `/Groups/${body.id}`;
  const members = async () =>
    (await scim('GET', path)).body.members.map(({ value }) => value).sort();
  const user = await member.user();
  const servers = async () => (await user.tools()).servers.length;
  expect([
    (await scim('POST', '/Groups', { displayName: 'team' })).status,
    await servers(),
  ]).toEqual([409, 0]);

  await patch(
    path,
    { op: 'replace', value: { id: body.id, displayName: 'Sales' } },
    { op: 'add', path: 'members', value: values(cy, cy) },
  );
  await scim('PUT', path, { displayName: 'Sales' });
  expect(await members()).toEqual([ann, bob, cy].sort());
  await eventually(async () => expect(await servers()).toBe(1));
  await mutate(project, 'updatePerson', { id: ann, input: { groups: ['mine'] } });
  expect((await personOf(project, 'ann@')).groups.sort()).toEqual(['Sales', 'mine']);

  const byEntra = { op: 'Remove', path: 'members', value: [{ $ref: null, value: bob }] };
  const byOkta = { op: 'remove', path: `members[value eq "${cy}"]` };
  for (const operation of [byEntra, byEntra, byOkta, byOkta])
    expect((await patch(path, operation)).status).toBe(204);
  expect(await members()).toEqual([ann]);
  expect(
    (await search('Groups', `id eq "${body.id}" and members[value eq "${ann}"]`)).totalResults,
  ).toBe(1);
  expect(
    (await scim('GET', '/Groups?excludedAttributes=members')).body.Resources[0],
  ).not.toHaveProperty('members');

  await patch(path, { op: 'replace', path: 'members', value: [] });
  await eventually(async () => expect(await servers()).toBe(0));
  await scim('PUT', path, { displayName: 'Sales', members: values(ann) });
  await scim('DELETE', path);
  expect((await personOf(project, 'ann@')).groups).toEqual(['mine']);
});

test('pages are stable, and hold each person once', async () => {
  const { scim, add, project } = await withDirectory();
  const ids = [project.adminId];
  for (const name of ['e', 'd', 'c', 'b']) ids.push(await add(`${name}@example.com`));
  const pages = await Promise.all(
    [1, 3, 5].map((start) => scim('GET', `/Users?startIndex=${start}&count=2`)),
  );
  expect(pages.flatMap(({ body }) => body.Resources.map(({ id }) => id))).toEqual(ids);
  expect(pages[2].body).toMatchObject({ totalResults: 5, startIndex: 5, itemsPerPage: 1 });
  expect((await scim('GET', '/Users?count=0')).body).toMatchObject({
    totalResults: 5,
    Resources: [],
  });
});

test('its token does only SCIM, in its own organisation, and no other token does SCIM', async () => {
  const [{ project, token, scim, patch }, other] = [await withDirectory(), await withDirectory()];
  const stranger = await other.add('eve@example.com');
  for (const method of ['GET', 'DELETE'])
    expect((await scim(method, `/Users/${stranger}`)).status).toBe(404);
  expect(
    (await patch(`/Users/${stranger}`, { op: 'replace', value: { active: false } })).status,
  ).toBe(404);
  const group = await scim('POST', '/Groups', { displayName: 'g', members: [{ value: stranger }] });
  expect(group.body.members).toEqual([]);
  expect((await other.scim('DELETE', `/Groups/${group.body.id}`)).status).toBe(404);

  await expect(project.graphql('{ organisation { slug } }', {}, bearer(token))).rejects.toThrow(
    /forbidden/,
  );
  expect((await project.request('GET', '/scim/v2/Users')).status).toBe(403);
  for (const [name, args] of [
    ['createOrganisationToken', { input: { name: 'x', scopes: ['scim', 'admin'] } }],
    ['createServiceToken', { project: 'main', input: { name: 'x', scopes: ['scim'] } }],
  ] as const) {
    expect((await attempt(project, name, args)).error.message).toContain('scim scope');
  }
});
