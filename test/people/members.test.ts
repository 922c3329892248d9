import { createProject, eventually, type TestProject } from '../harness/index.ts';
import { startMcpServer, type TestMcpServer } from '../servers/mcp-server.ts';
import { attempt, mutate, personOf } from './fixtures.ts';

let mcp: TestMcpServer;
let project: TestProject;

beforeAll(async () => {
  mcp = await startMcpServer({
    tools: ['everyone', 'admins', 'sales', 'europe'].map((name) => ({ name })),
  });
  project = await createProject({
    'connectors/crm.yaml': `
type: connector
driver: mcp
url: ${mcp.url}
security:
  access: true
  include:
    - { if: true, names: [everyone] }
    - { if: '{{ .user.admin }}', names: [admins] }
    - { if: '{{ has "sales" .user.groups }}', names: [sales] }
    - { if: '{{ eq .user.region "eu" }}', names: [europe] }`,
  });
});
afterAll(() => mcp.close());

test('roles, groups and attributes reach policies without a new token', async () => {
  const { id, user } = await project.member('ann@example.com');
  const ann = await user();
  const gets = (names: string[]) =>
    eventually(async () =>
      expect(
        (await ann.tools()).tools
          .map(({ name }) => name)
          .filter((name) => name !== 'remember')
          .sort(),
      ).toEqual(names),
    );
  await gets(['everyone']);

  await mutate(project, 'updatePerson', {
    id,
    input: { adminOf: ['main'], attributes: { region: 'eu' } },
  });
  await gets(['admins', 'europe', 'everyone']);
  await mutate(project, 'addToGroup', { group: 'sales', people: [id] });
  await mutate(project, 'updatePerson', { id, input: { adminOf: [] } });
  await gets(['europe', 'everyone', 'sales']);
  await mutate(project, 'deleteGroup', { group: 'sales' });
  await gets(['europe', 'everyone']);

  await mutate(project, 'updatePerson', { id, input: { aiAccess: false } });
  await eventually(async () =>
    expect((await ann.request('GET', '/v1/tools')).body.error.message).toContain('no AI access'),
  );
});

test('a project admin manages that project alone, and no people', async () => {
  await mutate(project, 'createProject', { slug: 'second' });
  const { id, headers: as } = await project.member('bo@example.com');
  await mutate(project, 'updatePerson', { id, input: { adminOf: ['second'] } });
  const code = async (name: string, args: object) =>
    (await attempt(project, name, args, { as })).error?.code;

  expect(
    await code('setProjectSuspended', { project: 'second', suspended: false }),
  ).toBeUndefined();
  expect(await code('setProjectSuspended', { project: 'main', suspended: true })).toBe('forbidden');
  expect(await code('updatePerson', { id, input: { orgAdmin: true } })).toBe('forbidden');
  expect(await code('deleteProject', { project: 'second' })).toBe('forbidden');
  expect(
    await project.graphql('{ me { email } projects { nodes { slug admin } } }', {}, as),
  ).toEqual({
    me: { email: 'bo@example.com' },
    projects: {
      nodes: [
        { slug: 'main', admin: false },
        { slug: 'second', admin: true },
      ],
    },
  });
});

test.each([
  [{ attributes: { domain: 'example.org' } }, 'attributes.domain: Gangway sets this one itself'],
  [{ attributes: { admin: true } }, 'attributes.admin'],
  [{ attributes: { team: { nested: 1 } } }, 'attributes.team: must be text'],
  [{ attributes: ['eu'] }, 'attributes: must be an object'],
  [{ attributes: { note: 'x'.repeat(17_000) } }, 'at most 16384 bytes'],
  [{ groups: [' '] }, 'groups.0: must not be empty'],
  [{ name: 'two\nlines' }, 'name: must be one line'],
  [{ name: 'Changed', adminOf: ['nowhere'] }, 'no project "nowhere"'],
])('bad input is refused with its cause, and changes nothing (%#)', async (input, cause) => {
  const before = await personOf(project, 'admin@');
  expect(
    (await attempt(project, 'updatePerson', { id: before.id, input })).error.message,
  ).toContain(cause);
  expect(await personOf(project, 'admin@')).toEqual(before);
});

test("another organisation's people do not exist", async () => {
  const stranger = await createProject();
  const { id } = await project.member('cy@example.com');
  const before = await personOf(project, 'cy@');
  for (const target of [id, 'not an id']) {
    const attempts = {
      updatePerson: { id: target, input: { orgAdmin: true } },
      createPasswordResetLink: { id: target },
      setPersonSuspended: { id: target, suspended: true },
      removePerson: { id: target },
      addToGroup: { group: 'sales', people: [target] },
    };
    for (const [name, args] of Object.entries(attempts)) {
      expect([name, (await attempt(stranger, name, args)).error?.code]).toEqual([
        name,
        'not_found',
      ]);
    }
    expect(
      await stranger.graphql('query ($id: ID!) { person(id: $id) { email } }', { id: target }),
    ).toEqual({ person: null });
  }
  expect(await personOf(project, 'cy@')).toEqual(before);
});

test('the last admin cannot be removed, suspended or demoted, even by two admins at once', async () => {
  const small = await createProject();
  const id = small.adminId;
  await mutate(small, 'invitePerson', { email: 'pending@example.com', input: { orgAdmin: true } });
  const attempts = {
    removePerson: { id },
    setPersonSuspended: { id, suspended: true },
    updatePerson: { id, input: { orgAdmin: false } },
  };
  for (const [name, args] of Object.entries(attempts)) {
    expect((await attempt(small, name, args)).error.message).toContain('last admin');
  }

  const second = await small.member('second@example.com', { orgAdmin: true });
  const outcomes = await Promise.all([
    attempt(small, 'updatePerson', attempts.updatePerson),
    attempt(small, 'removePerson', { id: second.id }, { as: second.headers }),
  ]);
  expect(outcomes.map(({ error }) => error?.code).sort()).toEqual(['conflict', undefined]);
});

test('people, groups and embedded users are paged and filtered', async () => {
  const large = await createProject();
  await large.stack.sql(
    `INSERT INTO users (org_id, kind, email, name, groups)
     SELECT $1, 'member', 'p' || n || '@example.org', 'Person ' || n, ARRAY['team ' || n % 3] FROM generate_series(1, 450) n`,
    [large.orgId],
  );
  const walk = async (list: string, args: string, fields: string) => {
    const found = [];
    for (let page = { hasNextPage: true, endCursor: null }; page.hasNextPage;) {
      const query = `query ($after: String) { ${list}(${args}, after: $after) { nodes { ${fields} } pageInfo { hasNextPage endCursor } } }`;
      const { nodes, pageInfo } = (await large.graphql(query, { after: page.endCursor }))[list];
      found.push(...nodes.map((node) => Object.values(node).join()));
      page = pageInfo;
    }
    return found;
  };

  const everyone = await walk('people', 'first: 200', 'email');
  expect([everyone.length, new Set(everyone).size]).toEqual([451, 451]);
  expect(await walk('people', 'first: 100, group: "team 1", status: active', 'id')).toHaveLength(
    150,
  );
  expect(await walk('people', 'search: "PERSON 450"', 'email')).toEqual(['p450@example.org']);
  expect(await walk('people', 'search: "%"', 'email')).toEqual([]);
  expect(await walk('people', 'orgAdmin: true', 'email')).toEqual(['admin@example.com']);
  expect(await walk('groups', 'first: 2', 'name memberCount')).toEqual([
    'team 0,150',
    'team 1,150',
    'team 2,150',
  ]);

  await large.anonymous();
  for (const [customer, id] of [
    [undefined, 'z'],
    ['a', 'b:1'],
    ['a', 'c'],
    ['ab', '1'],
  ])
    await large.user(id, {}, { customer });
  expect(
    await walk('embeddedUsers', 'project: "main", first: 1', 'customerId externalUserId'),
  ).toEqual([',z', 'a,b:1', 'a,c', 'ab,1']);
  expect(await walk('embeddedUsers', 'project: "main", customerId: "a"', 'externalUserId')).toEqual(
    ['b:1', 'c'],
  );
});

test('each change is audited with who made it, and a refused one is not', async () => {
  const audited = await createProject();
  const { person } = await mutate(
    audited,
    'invitePerson',
    { email: 'di@example.com' },
    { select: 'person { id }' },
  );
  await mutate(audited, 'updatePerson', { id: person.id, input: { orgAdmin: true } });
  await attempt(audited, 'removePerson', { id: audited.adminId });
  await mutate(audited, 'removePerson', { id: person.id });

  const records = await audited.stack.sql(
    `SELECT actor, action, target, detail FROM audit_records WHERE org_id = $1 AND action LIKE 'person.%' ORDER BY at`,
    [audited.orgId],
  );
  const by = { actor: 'admin@example.com', target: 'di@example.com' };
  expect(records).toMatchObject([
    { ...by, action: 'person.invite' },
    { ...by, action: 'person.update', detail: '{"orgAdmin":true}' },
    { ...by, action: 'person.remove' },
  ]);
});

test('inviting a pending address again takes no group or attribute away', async () => {
  const own = await createProject();
  const invite = (input: object) =>
    mutate(own, 'invitePerson', { email: 'pat@example.com', input });
  await invite({ groups: ['contractors'], attributes: { region: 'eu' }, aiAccess: false });
  await invite({ groups: [], attributes: {} });
  await invite({ groups: ['sales'] });
  expect(await personOf(own, 'pat@')).toMatchObject({
    groups: ['contractors', 'sales'],
    attributes: { region: 'eu' },
    aiAccess: false,
  });
});
