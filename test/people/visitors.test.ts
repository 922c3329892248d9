import { createProject, TestUser } from '../harness/index.ts';

const resume = (user: TestUser, previous: { token: string }) =>
  user.request('POST', '/v1/visits/continue', { previous_token: previous.token });

test("a visit goes on under the new token's scopes and life", async () => {
  const project = await createProject();
  const first = await project.anonymous();
  const { body } = await resume(
    await project.user(undefined, {}, { scopes: ['invoke'], ttl: 100 }),
    first,
  );
  const again = new TestUser(body);
  expect(again.id).toBe(first.id);
  expect(body.expires_in).toBeLessThanOrEqual(100);
  expect((await again.request('GET', '/v1/conversations')).status).toBe(403);
});

test('only an anonymous visit at the same project and customer, within a day, can be continued', async () => {
  const [project, other] = await Promise.all([createProject(), createProject()]);
  const [visitor, named, stale] = [
    await project.anonymous(),
    await project.user('ann'),
    await project.anonymous(),
  ];
  await project.stack.sql(
    `UPDATE users SET created_at = now() - interval '25 hours' WHERE id = $1`,
    [stale.id],
  );
  const previous = [
    named,
    stale,
    await other.anonymous(),
    await project.user(undefined, {}, { customer: 'acme' }),
    { token: 'not a token' },
  ];
  for (const token of previous) expect((await resume(visitor, token)).status).toBe(404);
  expect((await resume(named, visitor)).status).toBe(404);
});
