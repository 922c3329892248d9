import { randomUUID } from 'node:crypto';
import { createProject, type TestProject, type TestUser } from '../harness/index.ts';
import { approval, asRuntime } from './as-runtime.ts';

let project: TestProject;
let runtime: ReturnType<typeof asRuntime>;
let ann: TestUser;
let fingerprint: string;

beforeAll(async () => {
  project = await createProject();
  runtime = asRuntime(project);
  ann = await project.user('ann');
});
beforeEach(() => {
  fingerprint = randomUUID();
});

const raise = (user = ann) => runtime.call('cards.raise', { fingerprint, request: approval }, user);
const answer = ({ id }, action: string, user = ann) =>
  runtime.send('cards.answer', { id, action }, user);
const age = ({ id }, minutes: number) =>
  project.stack.sql(
    `UPDATE cards SET expires_at = expires_at - $2::interval, answered_at = answered_at - $2::interval WHERE id = $1`,
    [id, `${minutes} minutes`],
  );

it('keeps one pending card for a call, with its exact arguments', async () => {
  const cards = await Promise.all([raise(), raise(), raise()]);
  expect(cards).toEqual(
    Array(3).fill({
      ...approval,
      id: cards[0].id,
      state: 'pending',
      expiresAt: cards[0].expiresAt,
    }),
  );
});

it('lets one of many calls at once use an approval', async () => {
  await answer(await raise(), 'accept');
  const cards = await Promise.all(Array.from({ length: 10 }, () => raise()));
  expect(cards.map(({ state }) => state).sort()).toEqual(['accepted', ...Array(9).fill('pending')]);
});

it('takes one of two answers given at once', async () => {
  const card = await raise();
  const replies = await Promise.all([answer(card, 'accept'), answer(card, 'decline')]);
  expect(replies.map(({ status }) => status).sort()).toEqual([200, 409]);
  expect((await raise()).state).toBe(replies.find(({ status }) => status === 200)?.body.state);
});

it("hides a card from other users, whose same call it doesn't cover", async () => {
  const ben = await project.user('ben');
  const card = await raise();
  expect((await answer(card, 'accept', ben)).status).toBe(404);
  await answer(card, 'accept');
  expect((await raise(ben)).state).toBe('pending');
});

it('takes no answer after 15 minutes', async () => {
  const card = await raise();
  await age(card, 16);
  expect((await answer(card, 'accept')).body.error.message).toContain('expired');
  expect([(await raise()).state, (await raise()).state]).toEqual(['expired', 'pending']);
});

it.each([
  [2, 'accepted'],
  [16, 'expired'],
])('finds a last-minute approval, %d minutes later, %s', async (minutes, state) => {
  const card = await raise();
  await age(card, 14);
  await answer(card, 'accept');
  await age(card, minutes);
  expect((await raise()).state).toBe(state);
});
