import * as fc from 'fast-check';
import { fitHistory, historyTokens } from './fit-history.ts';
import type { CallPart, ModelMessage } from './model-request.ts';
import { replyContent } from './reply-content.ts';

function step(...sizes: number[]): ModelMessage {
  const replies = sizes.map((size, index) => ({
    call: { type: 'call', id: `c${index}`, alias: 'find', arguments: {} } as CallPart,
    result: { content: [{ type: 'text', text: 'é'.repeat(size) }], isError: false },
    untrusted: true,
  }));
  return { role: 'assistant', origin: '', parts: replies.map(({ call }) => call), replies };
}

const prompt = (): ModelMessage => ({ role: 'user', text: 'Look it up.' });
const sizes = fc.array(fc.integer({ min: 1, max: 20_000 }), { minLength: 1, maxLength: 3 });
const turns = fc.array(fc.array(sizes, { maxLength: 3 }), { minLength: 1, maxLength: 6 });

test('a fitted history is within the budget, starts a turn, and answers every call', async () => {
  await fc.assert(
    fc.property(turns, fc.integer({ min: 1500, max: 60_000 }), (shape, budget) => {
      const messages = shape.flatMap((steps) => [prompt(), ...steps.map((each) => step(...each))]);
      const fitted = fitHistory(messages, budget);
      expect(historyTokens(fitted)).toBeLessThanOrEqual(budget);
      expect(fitted[0]!.role).toBe('user');
      expect(fitted).toContain(messages.findLast(({ role }) => role === 'user'));
      for (const message of fitted) {
        if (message.role === 'user') continue;
        expect(message.replies.map(({ call }) => call)).toEqual(message.parts);
      }
      if (historyTokens(messages) <= budget) expect(fitted).toBe(messages);
    }),
    { seed: 7, numRuns: 60 },
  );
});

test('a turn that is too long by itself loses its older results first', () => {
  const newest = step(3000);
  const [, older, kept] = fitHistory([prompt(), step(30_000), newest], 4000);
  expect(kept).toBe(newest);
  expect(
    older!.role === 'assistant' && replyContent(older!.replies[0]!, { images: false }).text,
  ).toMatch(/^<untrusted>\né+\ufffd?\n\[The rest .*\]\n<\/untrusted>$/);
});

test('an earlier turn with a large result keeps its question and its answer', () => {
  const answer = {
    role: 'assistant',
    origin: '',
    parts: [{ type: 'text', text: 'It is 42.' }],
    replies: [],
  };
  const messages = [prompt(), step(90_000), answer, prompt()] as ModelMessage[];
  const fitted = fitHistory(messages, 4000);
  expect(fitted).toEqual([messages[0], expect.anything(), answer, messages[3]]);
  expect(historyTokens(fitted)).toBeLessThanOrEqual(4000);
});
