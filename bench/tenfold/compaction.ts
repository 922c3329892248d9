import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { createTenant, projectFiles } from '../gangway.ts';
import { repeat } from '../measure.ts';
import { chat, chatBriefly } from '../requests.ts';
import { prose } from '../upstream/seeded.ts';
import { briefPrefix } from '../upstream/workload.ts';
import type { Feature } from './feature.ts';

const conversations = 8;
const bytesPerToken = 3;
const messageBytes = 8000;

/** Conversations that are about half full get a message of half the window. */
export const compaction: Feature = {
  unit: 'tokens of a window',
  usualSize: () => 30_000,
  async time({ gangway, counted }, tokens) {
    const model = projectFiles(gangway)['models/default.yaml']!.replace('1000000', String(tokens));
    const files = { 'models/default.yaml': model };
    const user = (await createTenant(gangway, 1, { tools: 2 }, files)).users[0]!;
    const say = (bytes: number, id: string): Promise<void> =>
      chat(user, `${prose(randomUUID(), bytes)}\n${briefPrefix}`, id);
    const summaries = async (): Promise<number> =>
      (await (await fetch(`${gangway.upstream}/summaries`)).json()).summaries;

    const half = 0.45 * tokens * bytesPerToken;
    const ids = Array.from({ length: conversations }, () => randomUUID());
    await repeat(ids.length, 4, (n) =>
      repeat(half / messageBytes, 1, () => say(messageBytes, ids[n]!)),
    );
    const before = await summaries();
    await counted('message that has the rest summarised', ids.length, (n) => say(half, ids[n]!));
    assert((await summaries()) >= before + ids.length, 'A conversation was not summarised.');
    await counted('message after a summary', ids.length, (n) => chatBriefly(user, ids[n]));
  },
};
