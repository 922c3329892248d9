import assert from 'node:assert/strict';
import { bearer, createProject, succeeded } from '../../test/harness/index.ts';
import type { Feature } from './feature.ts';

const timed = 40;

/** The rows that SCIM would have written, without the minutes that it would take. */
const provision = `
  WITH members AS (
    INSERT INTO users (org_id, kind, email, name)
    SELECT $1, 'member', 'person-' || n || '@example.com', 'Person ' || n FROM generate_series(1, $2) n
    RETURNING id, email
  ) INSERT INTO scim_users (user_id, org_id, user_name, external_id, emails, document)
    SELECT id, $1, email, 'id-' || email, ARRAY[email, 'work ' || email],
      json_build_object('userName', email, 'externalId', 'id-' || email,
        'emails', json_build_array(json_build_object('type', 'work', 'value', email)))
    FROM members RETURNING user_id AS value`;

export const scim: Feature = {
  unit: 'people in a directory',
  usualSize: ({ organisations }) => 10 * organisations,
  async time({ gangway: { stack }, counted, warm }, count) {
    const project = await createProject({}, { stack });
    const { createOrganisationToken: token } = await project.graphql(
      'mutation { createOrganisationToken(input: { name: "Directory", scopes: [scim] }) { secret } }',
    );
    const send = async (method: string, path: string, body?: object) => {
      const reply = await project.request(method, `/scim/v2${path}`, body, bearer(token.secret));
      return succeeded(reply);
    };
    const patch = (path: string, ...Operations: object[]) => send('PATCH', path, { Operations });
    const members = await stack.sql(provision, [project.orgId, count]);
    await stack.sql('ANALYZE');
    const ids: string[] = [];
    await counted('adding a user', timed, async (n) =>
      ids.push((await send('POST', '/Users', { userName: `new-${n}@example.com` })).id),
    );
    for (const filter of ['userName eq "?"', 'externalId eq "id-?"', 'emails.value eq "?"']) {
      await warm(`finding a user by ${filter.split(' ')[0]}`, async () => {
        const query = encodeURIComponent(filter.replace('?', 'person-7@example.com'));
        const found = await send('GET', `/Users?filter=${query}`);
        assert.equal(found.totalResults, 1);
      });
    }
    await warm('the last page of 100 users', async () => {
      const page = await send('GET', `/Users?startIndex=${count - 99}`);
      assert.equal(page.Resources.length, 100);
    });

    let group = '';
    await counted('adding a group of everyone', 3, async (n) => {
      const { id } = await send('POST', '/Groups', { displayName: `All ${n}`, members });
      group = `/Groups/${id}`;
    });
    await counted('adding one member to it', timed, (n) =>
      patch(group, { op: 'add', path: 'members', value: [{ value: ids[n] }] }),
    );
    await warm('reading it', async () => {
      assert.equal((await send('GET', group)).members.length, count + timed);
    });
    await counted('taking one member out', timed, (n) =>
      patch(group, { op: 'remove', path: `members[value eq "${ids[n]}"]` }),
    );
    await counted('deactivating a user', timed, (n) =>
      patch(`/Users/${ids[n]}`, { op: 'replace', path: 'active', value: false }),
    );
  },
};
