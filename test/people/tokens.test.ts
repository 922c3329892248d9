import {
  bearer,
  createProject,
  oneSecond,
  readReply,
  sendJson,
  type TestProject,
} from '../harness/index.ts';
import { attempt, mutate, withToken } from './fixtures.ts';

const dayMs = 86_400_000;
let project: TestProject;

const make = (
  name: string,
  scopes: string[],
  { as, expiresAt, ...args }: Record<string, unknown> = {},
) =>
  attempt(
    project,
    name,
    { ...args, input: { name: 'test', scopes, expiresAt: expiresAt ?? null } },
    { ...withToken, as: as as never },
  );
const vouch = async (secret: string, slug = 'main') =>
  (
    await project.request(
      'POST',
      `/v1/orgs/${project.org}/projects/${slug}/tokens`,
      {},
      bearer(secret),
    )
  ).status;
const onRuntime = (secret: string, path: string) =>
  readReply(
    sendJson('GET', project.stack.runtime.url + path, undefined, { headers: bearer(secret) }),
  );

beforeAll(async () => {
  project = await createProject();
  await mutate(project, 'createProject', { slug: 'second' });
});

test('a service token opens its own project and scopes, until it expires or is revoked', async () => {
  const { secret, token } = await make('createServiceToken', ['tokens'], { project: 'main' });
  expect(secret).toMatch(/^gws_/);
  expect(token).toMatchObject({ project: 'main', owner: null, expiresAt: null });
  expect([await vouch(secret), await vouch(secret, 'second')]).toEqual([200, 403]);
  expect(
    (await make('createServiceToken', ['admin'], { project: 'main', as: bearer(secret) })).error
      .code,
  ).toBe('forbidden');
  const listed = await project.graphql(
    '{ serviceTokens(project: "main") { nodes { id createdBy lastUsedAt } } }',
  );
  expect(listed.serviceTokens.nodes).toContainEqual({
    id: token.id,
    createdBy: 'admin@example.com',
    lastUsedAt: expect.any(String),
  });
  await mutate(project, 'revokeToken', { id: token.id });
  expect(await vouch(secret)).toBe(401);

  const brief = await make('createOrganisationToken', ['tokens'], {
    expiresAt: new Date(Date.now() + dayMs),
  });
  expect(await vouch(brief.secret, 'second')).toBe(200);
  await project.stack.sql('UPDATE api_tokens SET expires_at = now() WHERE id = $1', [
    brief.token.id,
  ]);
  expect(await vouch(brief.secret, 'second')).toBe(401);
});

test('a personal token opens a runtime within its scopes, and revoking it reaches the runtime', async () => {
  const { headers: as } = await project.member('ann@example.com');
  const { secret, token } = await make('createPersonalToken', ['invoke'], { project: 'main', as });
  expect(token.owner).toBe('ann@example.com');
  expect((Date.parse(token.expiresAt) - Date.now()) / dayMs).toBeCloseTo(90, 1);
  expect((await onRuntime(secret, '/v1/tools')).status).toBe(200);
  expect((await onRuntime(secret, '/v1/conversations')).status).toBe(403);

  await mutate(project, 'revokeToken', { id: token.id }, { as });
  await oneSecond();
  expect((await onRuntime(secret, '/v1/tools')).body.error.code).toBe('unauthenticated');
});

test('a token cannot make one that lasts longer or opens more', async () => {
  const expiresAt = new Date(Date.now() + dayMs);
  const as = bearer((await make('createPersonalToken', ['admin'], { expiresAt })).secret);
  expect((await make('createOrganisationToken', ['admin'], { as })).token.expiresAt).toBe(
    expiresAt.toISOString(),
  );
  expect(
    (await make('createPersonalToken', ['chat'], { project: 'main', as })).error.message,
  ).toContain('without the chat scope');

  const deploys = bearer((await make('createServiceToken', ['admin'], { project: 'main' })).secret);
  expect((await make('createOrganisationToken', ['admin'], { as: deploys })).error.code).toBe(
    'forbidden',
  );
  expect(
    (await project.graphql('{ projects { nodes { slug } } }', {}, deploys)).projects.nodes,
  ).toEqual([{ slug: 'main' }]);
});

test.each([
  ['createPersonalToken', ['tokens'], {}, 'a personal token can have only'],
  ['createPersonalToken', ['chat'], {}, 'Give `project`'],
  ['createPersonalToken', ['admin'], { project: 'nowhere' }, 'no project "nowhere"'],
  [
    'createPersonalToken',
    ['admin'],
    { expiresAt: new Date(Date.now() + 400 * dayMs) },
    '366 days at most',
  ],
  ['createOrganisationToken', ['chat'], {}, 'a service token can have only'],
  ['createOrganisationToken', [], {}, 'name at least one'],
  ['createOrganisationToken', ['admin'], { expiresAt: new Date(0) }, 'must be in the future'],
])('%s with scopes %j and %j is refused with the cause', async (name, scopes, args, cause) => {
  expect((await make(name, scopes, args)).error.message).toContain(cause);
});

test("members list and revoke their own tokens, and an admin anyone's in the organisation", async () => {
  const [bo, cy] = [await project.member('bo@example.com'), await project.member('cy@example.com')];
  const ids = [];
  for (let n = 0; n < 3; n++)
    ids.push((await make('createPersonalToken', ['admin'], { as: bo.headers })).token.id);
  const page =
    'query ($after: String) { myTokens(first: 2, after: $after) { nodes { id } pageInfo { endCursor } } }';
  const first = (await project.graphql(page, {}, bo.headers)).myTokens;
  const second = (await project.graphql(page, { after: first.pageInfo.endCursor }, bo.headers))
    .myTokens;
  expect([...first.nodes, ...second.nodes].map(({ id }) => id).sort()).toEqual(ids.sort());
  expect((await project.graphql(page, {}, cy.headers)).myTokens.nodes).toEqual([]);

  const stranger = await createProject();
  const ofBo = `{ personalTokens(person: "${bo.id}") { nodes { id } } }`;
  expect((await stranger.graphql(ofBo)).personalTokens.nodes).toEqual([]);
  expect((await attempt(stranger, 'revokeToken', { id: ids[0] })).error.code).toBe('not_found');
  expect(
    (await attempt(project, 'revokeToken', { id: ids[0] }, { as: cy.headers })).error.code,
  ).toBe('not_found');
  await mutate(project, 'revokeToken', { id: ids[0] });
  expect((await project.graphql(ofBo)).personalTokens.nodes).toHaveLength(2);
});
