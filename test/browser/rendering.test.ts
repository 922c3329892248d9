import * as fc from 'fast-check';
import { eventually } from '../harness/index.ts';
import { startModel } from '../servers/model.ts';
import { inspect, useBrowser } from './browser.ts';
import { ask, button, memberChat, modelFile, newChat, sees } from './chat-steps.ts';

const open = useBrowser();
let page, model, member;

beforeAll(async () => {
  model = await startModel();
  ({ page, member } = await memberChat(open, { 'models/default.yaml': modelFile(model.url) }));
  await sees(page, 'What can I help with?');
});

afterAll(() => model?.close());

async function answer(text, tab = page) {
  await newChat(tab);
  model.script = [text];
  await ask(tab, 'Write');
  await button(tab, 'Copy answer').waitFor();
}

// A piece is its source, and the text that must show. The reader sees no delimiter of real markup.
const same = (text) => ({ source: text, shown: text });
const joined = (pieces, gap = ' ') => ({
  source: pieces.map(({ source }) => source).join(gap),
  shown: pieces.map(({ shown }) => shown).join(gap),
});
const around = (before, after) => (piece) => ({ ...piece, source: before + piece.source + after });

const word = fc.constantFrom('total', 'Größe', '価格', 'x', '42', 'don’t', '🙂').map(same);
const prose = fc
  .constantFrom(
    ...['2*3*4', 'a * b', '(a)*(b)*(c)', '2**3', 'snake_case_name', '__init__', 'src/*/lib/*.ts'],
    ...['$5', '$10.50', 'US$3', '$HOME/$USER', '~5', '1~2', '50%', 'R&D', '&notes;', 'a<b', 'b>a'],
    ...['\\\\server\\share', '\\d+\\.\\d+', 'C:\\temp', 'rows[i](x)', '[1]', 'C#', '<T>', 'a@b'],
  )
  .map(same);
const codeText = fc
  .array(fc.constantFrom(...'ab1 _*$\\<>&"\'/#{}()[]=;~é', 'if ', '&amp;', '//', '\\(x\\)'), {
    minLength: 1,
    maxLength: 12,
  })
  .map((bits) => `c${bits.join('')}c`);
const formula = fc
  .array(
    fc.tuple(
      fc.constantFrom(
        ...['2', '31', 'y', '50%'].map(same),
        { source: 'a_1', shown: 'a1' },
        { source: 'b^{2}', shown: 'b2' },
        { source: '\\frac{7}{z}', shown: '7z' },
      ),
      fc.constantFrom(...['*', '+', ' = ', ' < '].map(same)),
    ),
    { minLength: 1, maxLength: 4 },
  )
  .map((terms) => joined([...terms.flat(), same('9')], ''));
const inline = fc.oneof(
  word,
  prose,
  prose,
  codeText.map(same).map(around('`', '`')),
  formula.map(around('\\(', '\\)')),
  formula.map(around('$', '$')),
  formula.map(around('**is \\(', '\\) so**')).map((one) => ({ ...one, shown: `is${one.shown}so` })),
  word.map(around('**', '**')),
  fc.constant(same('\\(\\nosuchcommand{1}*2*3\\)')),
);
const line = fc.array(inline, { maxLength: 6 }).map((pieces) => joined([same('So'), ...pieces]));
const lines = fc.array(line, { minLength: 1, maxLength: 3 });
const block = fc.oneof(
  lines.map((all) => joined(all, '\n')),
  lines.map((all) => joined(all.map(around('- ', '')), '\n')),
  line.map(around('> ', '')),
  line.map(around('## ', '')),
  fc.tuple(line, line).map(([a, b]) => ({
    source: `| H | I |\n| - | - |\n| ${a.source} | ${b.source} |`,
    shown: `HI${a.shown}${b.shown}`,
  })),
  fc
    .constantFrom('| H |\n| - |\n| kept | extra |', '[1]: https://example.com/a "Source"')
    .map(same),
  fc
    .tuple(formula, formula, fc.constantFrom(['$$', '$$'], ['\\[', '\\]']))
    .map(([left, right, [start, end]]) => ({
      source: `Then\n${start}\n${left.source}\n=\n${right.source}\n${end}`,
      shown: `Then${left.shown}=${right.shown}`,
    })),
  fc
    .tuple(
      fc.constantFrom('js', 'python', 'html', 'sh', 'nosuch'),
      fc.array(codeText, { minLength: 1 }),
    )
    .map(([language, code]) => ({
      source: `\`\`\`${language}\n${code.join('\n  ')}\n\`\`\``,
      shown: language + code.join(''),
    })),
);

/** Typesetting changes spacing, and the shape of an asterisk. */
const characters = (text) => text.replace(/[\s\p{Cf}]/gu, '').replaceAll('∗', '*');

test('rendering loses no character of prose, code or maths, and adds none', async () => {
  const cases = await fc.sample(block, { seed: 17, numRuns: 400 });
  await answer(cases.map(({ source }) => source).join('\n\n***\n\n'));
  await page.locator('math').first().waitFor();
  await page.locator('.hljs-keyword').first().waitFor();
  const shown = await page.locator('.markdown').evaluate(({ children }) => {
    const texts = [''];
    for (const child of children) {
      if (child.tagName === 'HR') texts.push('');
      else texts[texts.length - 1] += child.textContent;
    }
    return texts;
  });
  const wrong = cases
    .map((one, index) => ({ ...one, got: shown[index] ?? '' }))
    .filter((one) => characters(one.got) !== characters(one.shown));
  expect(wrong.slice(0, 8)).toEqual([]);
});

test('line breaks and list numbers are kept, and a wide table scrolls with readable columns', async () => {
  const cell = 'Several words that belong together';
  const row = (text) => `|${` ${text} |`.repeat(8)}\n`;
  await answer(
    'Roses\nViolets\n\n2019. Founded\n2021. Sold\n\n' +
      `${row('Heading')}${row('-')}${row(cell)}${row('one<br>two')}\n` +
      'So \\(2*3*4 = 24\\), for $5 or $6, and\n\n$$\\int_0^1 x^2\\,dx = \\frac{1}{3}$$\n\n' +
      '```python\ndef area(r):  # of a circle\n    return 3.14 * r ** 2, "m2"\n```',
  );
  await page.locator('math').first().waitFor();
  await page.locator('.hljs-keyword').first().waitFor();
  expect(await page.getByText('Roses').innerText()).toBe('Roses\nViolets');
  expect(await page.getByText('Sold').evaluate((item) => item.value)).toBe(2021);
  expect(await page.getByRole('cell').last().innerText()).toBe('one\ntwo');
  expect((await page.getByText(cell).first().boundingBox()).width).toBeGreaterThan(150);
  await inspect(page, 'chat-rendering');
});

test('maths cannot link, load or draw over the page', async () => {
  await answer(
    '\\(\\href{https://example.com}{a}\\) \\(\\includegraphics{/favicon.svg}\\) \\(\\raisebox{90em}{up}\\) \\(x\\)',
  );
  await page.locator('math').first().waitFor();
  expect(await page.locator('.markdown').locator('[href], img').count()).toBe(0);
  await sees(page, '\\href{https://example.com}{a}');
  const containment = (maths) => maths.map((one) => getComputedStyle(one).contain);
  expect(await page.locator('.maths').evaluateAll(containment)).toEqual(Array(4).fill('paint'));
});

test('the first load is under 300 KB, and a plain answer loads no highlighter or maths', async () => {
  const tab = await open(member.cookie.url, member.cookie);
  await sees(tab, 'What can I help with?');
  await answer('Plain **words**.', tab);
  await eventually(async () => expect(await tab.locator('.markdown strong').count()).toBe(1));
  const files = await tab.evaluate(() =>
    performance
      .getEntriesByType('resource')
      .filter(({ name }) => name.includes('/assets/'))
      .map(({ name, encodedBodySize }) => ({ name, encodedBodySize })),
  );
  expect(files.filter(({ name }) => /highlighted|maths/.test(name))).toEqual([]);
  const bytes = files.reduce((sum, file) => sum + file.encodedBodySize, 0);
  expect(bytes).toBeGreaterThan(100_000);
  expect(bytes).toBeLessThan(300_000);
});
