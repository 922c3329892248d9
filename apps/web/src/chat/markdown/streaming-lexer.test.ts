import * as fc from 'fast-check';
import { lex } from './lexer.ts';
import { StreamingLexer } from './streaming-lexer.ts';

const blocks = [
  '# Title',
  'A line with **bold** text.',
  'Underlined\n---',
  '- one\n- two',
  '- loose\n\n- list\n\n  with a second paragraph',
  '1. first\n2. second',
  '```js\nconst a = 1;\n\nconst b = 2;\n```',
  '| a | b |\n| - | - |\n| 1 | 2 |',
  '$$\na\n=\nb\n$$',
  '> quoted\n> twice',
  '<div>\nmarkup\n</div>',
];

const outline = (tokens) =>
  tokens.filter(({ type }) => type !== 'space').map(({ type, raw }) => [type, raw.trim()]);

test('a text read in pieces has the blocks that it has when read whole', async () => {
  await fc.assert(
    fc.property(
      fc.array(fc.constantFrom(...blocks), { maxLength: 10 }),
      fc.integer({ min: 1, max: 30 }),
      (chosen, step) => {
        const text = chosen.join('\n\n');
        const lexer = new StreamingLexer();
        for (let end = 0; end < text.length; end += step) lexer.lex(text.slice(0, end));
        expect(outline(lexer.lex(text))).toEqual(outline(lex(text)));
      },
    ),
    { seed: 1, numRuns: 150 },
  );
});

test('finished blocks are not parsed again', () => {
  const lexer = new StreamingLexer();
  const text = 'A paragraph.\r\n\r\n'.repeat(20);
  const before = lexer.lex(text);
  const after = lexer.lex(`${text}More`);
  expect(after.filter((block) => !before.includes(block)).length).toBeLessThanOrEqual(4);
});

test('a replay that says something else replaces what was read', () => {
  const lexer = new StreamingLexer();
  lexer.lex('Old.\n\n'.repeat(10));
  expect(outline(lexer.lex('New.'))).toEqual([['paragraph', 'New.']]);
});

test('emphasis that is not closed yet already shows as emphasis', () => {
  expect(new StreamingLexer().lex('This is **impor')).toMatchObject([
    { tokens: [{ type: 'text' }, { type: 'strong', text: 'impor' }] },
  ]);
});
