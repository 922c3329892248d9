import assert from 'node:assert/strict';
import { succeeded } from '../../test/harness/index.ts';
import { createTenant, fileAudit } from '../gangway.ts';
import { repeat } from '../measure.ts';
import { chat } from '../requests.ts';
import { prose } from '../upstream/seeded.ts';
import { briefPrefix } from '../upstream/workload.ts';
import type { Feature } from './feature.ts';

export const conversationSearch: Feature = {
  unit: "conversations of one user's",
  usualSize: ({ organisations }) => 10 * organisations,
  async time({ gangway, counted, warm }, count) {
    const { project, users } = await createTenant(gangway, 1, { tools: 10 });
    const user = users[0]!;
    await repeat(count, 8, (n) => chat(user, `${prose(`${n}`, 200)} ticket${n}x\n${briefPrefix}`));
    await fileAudit(project);
    await gangway.stack.sql('ANALYZE');
    const search = async (words: string, expected: number): Promise<void> => {
      const path = `/v1/conversations?search=${encodeURIComponent(words)}`;
      let page;
      do page = succeeded(await user.request('GET', path));
      while (page.incomplete);
      assert.equal(Math.min(page.conversations.length, 10), expected);
    };
    await counted('first search, which indexes them all', 1, () => search('ticket0x', 1));
    await warm('search for a word of the oldest', () => search('ticket0x', 1));
    await warm('search for a word of all', () => search(briefPrefix, 10));
    await warm('search that finds nothing', () => search('no such words', 0));
    await warm('list of conversations', async () =>
      succeeded(await user.request('GET', '/v1/conversations')),
    );
  },
};
