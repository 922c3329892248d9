import { createRemoteJWKSet, jwtVerify } from 'jose';
import { bearer, createProject, readReply, sendJson, type TestProject } from '../harness/index.ts';

let project: TestProject;
beforeAll(async () => {
  project = await createProject();
});

test('a token verifies against the published keys, and lasts ten minutes with the chat scope', async () => {
  const { body } = await project.requestToken({ external_user_id: 'ann' });
  expect(body).toMatchObject({ expires_in: 600, runtime_url: project.stack.runtime.url });
  const keys = createRemoteJWKSet(
    new URL(`${project.stack.controlPlane.url}/.well-known/jwks.json`),
  );
  const { payload } = await jwtVerify(body.access_token, keys, { audience: 'gangway:runtime' });
  expect(payload).toMatchObject({ scopes: ['chat'], project: project.id });
});

test('an external id names one user within its customer and project', async () => {
  const elsewhere = await createProject();
  const same = await Promise.all(
    [1, 2, 3].map(() => project.user('bob', {}, { customer: 'acme' })),
  );
  expect(new Set(same.map(({ id }) => id)).size).toBe(1);
  const others = await Promise.all([
    project.user('bob'),
    project.user('bob', {}, { customer: 'globex' }),
    elsewhere.user('bob', {}, { customer: 'acme' }),
    project.anonymous(),
    project.anonymous(),
  ]);
  expect(new Set([same[0], ...others].map(({ id }) => id)).size).toBe(6);
});

test.each([
  [{ ttl_seconds: 3601 }, /ttl_seconds.*3600/],
  [{ scopes: ['admin'] }, /scopes/],
  [{ external_user_id: '' }, /external_user_id/],
  [{ external_user_id: 'a\0b' }, /external_user_id/],
  [{ externalUserId: 'ann' }, /externalUserId/],
  [{ attributes: { domain: 'example.com' } }, /attributes\.domain/],
  [{ attributes: { groups: 'admins' } }, /attributes\.groups/],
  [{ attributes: { note: 'x'.repeat(5000) } }, /4096 bytes/],
])('the request %j is refused with its cause', async (request, cause) => {
  const { status, body } = await project.requestToken(request);
  expect([status, body.error.code]).toEqual([400, 'invalid_request']);
  expect(body.error.message).toMatch(cause);
});

test("another organisation's service token finds no such project", async () => {
  const stranger = await createProject();
  const path = `/v1/orgs/${project.org}/projects/${project.slug}/tokens`;
  expect((await project.request('POST', path, {}, bearer(stranger.serviceToken))).status).toBe(404);
  expect((await project.request('POST', path, {}, {})).status).toBe(401);
});

test("a user's token alone gets nothing from the runtimes' operations", async () => {
  const { token } = await project.user('ann');
  const headers = { ...bearer(token), 'x-gangway-subject': token };
  const { status, body } = await project.request('POST', '/internal/access.read', {}, headers);
  expect(status).toBeGreaterThanOrEqual(400);
  expect(body.error.message).toMatch(/credential/);
});

test('a body that is too large, not JSON or broken is refused with its cause', async () => {
  const url = `${project.stack.controlPlane.url}/v1/orgs/${project.org}/projects/${project.slug}/tokens`;
  const headers = bearer(project.serviceToken);
  const large = await readReply(
    sendJson('POST', url, { external_user_id: 'x'.repeat(4 * 1024 * 1024) }, { headers }),
  );
  expect([large.status, large.body.error.code]).toEqual([413, 'too_large']);
  for (const [type, body] of [
    ['text/plain', '{}'],
    ['application/json', '{'],
  ]) {
    const reply = await readReply(
      fetch(url, { method: 'POST', body, headers: { ...headers, 'content-type': type } }),
    );
    expect([reply.status, reply.body.error.message]).toEqual([
      400,
      expect.stringContaining('JSON'),
    ]);
  }
});

test('a change to a person holds however their id is spelt', async () => {
  const project = await createProject();
  const member = await project.member('ann@example.com');
  const ann = await member.user();
  await ann.tools();
  await project.graphql(
    `mutation { updatePerson(id: "${member.id.toUpperCase()}", input: { aiAccess: false }) { errors { code } } }`,
  );
  await expect(member.user()).rejects.toThrow(/no AI access/);
});
