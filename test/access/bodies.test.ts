import { bearer, createProject } from '../harness/index.ts';

test('an empty body that is labelled JSON counts as no body', async () => {
  const project = await createProject();
  const json = { 'content-type': 'application/json' };
  const path = `/v1/orgs/${project.org}/projects/${project.slug}/tokens`;
  const minted = await project.request('POST', path, undefined, {
    ...json,
    ...bearer(project.serviceToken),
  });
  expect(minted.status).toBe(200);
  const deleted = await (
    await project.user('ann')
  ).request('DELETE', '/v1/conversations/none', undefined, { headers: json });
  expect(deleted.body.error.code).toBe('not_found');
});
