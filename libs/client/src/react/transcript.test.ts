import { caughtUp, steadied } from './transcript.ts';

const prompt = (id, delivery) => ({ id, role: 'user', parts: [], metadata: { delivery } });
const reply = (id, status, text = '') => ({
  id: `reply-${id}`,
  role: 'assistant',
  parts: text ? [{ type: 'text', text }] : [],
  metadata: { status },
});
const turn = (id, status = 'done', text = id) => [prompt(id), reply(id, status, text)];
const greeting = { id: 'greeting', role: 'assistant', parts: [] };
const outline = (messages) =>
  messages.map(({ id, parts, metadata }) =>
    [id, metadata?.status, metadata?.delivery, parts[0]?.text].filter(Boolean).join(' '),
  );

test('a replay shows what was there until it has caught up, or has ended', () => {
  const shown = turn('a', 'waiting', 'Hello there');
  const replayed = (...replies) => outline(steadied([prompt('a'), ...replies], shown, true))[1];
  expect(replayed()).toBe('reply-a waiting Hello there');
  expect(replayed(reply('a', 'running', 'Hel'))).toBe('reply-a running Hello there');
  expect(replayed(reply('a', 'running', 'Hello there!'))).toBe('reply-a running Hello there!');
  expect(replayed(reply('a', 'stopped', 'Hel'))).toBe('reply-a stopped Hel');
});

test('a host’s own messages are left alone, and what it has cleared stays away', () => {
  const own = [greeting, prompt('example'), { ...greeting, id: 'answer' }];
  expect(steadied(own, [], false)).toBe(own);
  expect(steadied([], turn('a'), false)).toEqual([]);
  expect(
    outline(caughtUp([greeting, ...turn('b', 'waiting')], [...turn('a'), ...turn('b')])),
  ).toEqual(['greeting', 'b', 'reply-b done b']);
});

test('another tab’s turns take their places, above a message that was not sent', () => {
  const shown = [...turn('a'), ...turn('c'), prompt('lost', 'unconfirmed')];
  const stored = ['a', 'b', 'c', 'd'].flatMap((id) => turn(id));
  expect(outline(caughtUp(shown, stored))).toEqual([...outline(stored), 'lost not_sent']);
});

test('the record corrects earlier turns, but not the one that is streaming', () => {
  const shown = [...turn('a', 'waiting'), ...turn('b', 'running', 'So far')];
  for (const newest of [[], turn('b', 'running', ''), turn('b', 'waiting', 'Older')]) {
    expect(outline(caughtUp(shown, [...turn('a'), ...newest], 'b'))).toEqual([
      'a',
      'reply-a done a',
      'b',
      'reply-b running So far',
    ]);
  }
});
