import * as fc from 'fast-check';
import { modelContent } from '../model/model-content.ts';
import { boundResult } from './bound-result.ts';
import { readResult } from './read-result.ts';

const text = (value: string) => ({ type: 'text', text: value });
const base64 = (...parts: (string | number[])[]) =>
  Buffer.concat(
    parts.map((part) =>
      typeof part === 'string' ? Buffer.from(part, 'latin1') : Buffer.from(part),
    ),
  ).toString('base64');
const png = (side = 1, padding = 0, end = 'IEND') =>
  base64(
    '\x89PNG\r\n\x1a\n\0\0\0\rIHDR',
    [0, 0, side >> 8, side & 255, 0, 0, 0, 1],
    'x'.repeat(padding + 9),
    end,
  );
const jpeg = (side = 1) =>
  base64([
    0xff,
    0xd8,
    0xff,
    0xe0,
    0,
    2,
    0xff,
    0xc0,
    0,
    11,
    8,
    0,
    1,
    side >> 8,
    side & 255,
    1,
    1,
    17,
    0,
  ]);
const image = (data: unknown, mimeType = 'image/png') => ({ type: 'image', data, mimeType });
const seen = (raw: object, maxBytes = 10_000) =>
  modelContent(boundResult(readResult(raw), maxBytes));

describe('an image', () => {
  test.each([
    ['a PNG', png(), 'image/png', png()],
    ['a JPEG labelled as PNG', jpeg(), 'image/jpeg', jpeg()],
    ['a data URL', `data:image/png;base64,${png()}`, 'image/png', png()],
    [
      'a GIF',
      base64('GIF89a', [1, 0, 1, 0, 0, 0]),
      'image/gif',
      base64('GIF89a', [1, 0, 1, 0, 0, 0]),
    ],
  ])('that is %s reaches the model with its true type', (_name, data, mediaType, plain) => {
    expect(seen({ content: [image(data)] })).toEqual({
      text: '',
      pictures: [{ mediaType, data: plain }],
    });
  });

  test.each([
    ['an SVG', base64('<svg xmlns="http://www.w3.org/2000/svg"/>')],
    ['half a PNG', png(1, 0, '')],
    ['too wide a PNG', png(9000)],
    ['too wide a JPEG', jpeg(9000)],
    ['not there', null],
  ])('that is %s becomes a placeholder before it is stored', (_name, data) => {
    expect(boundResult(readResult({ content: [image(data)] }), 10_000).content).toEqual([
      text(expect.stringContaining('left out')),
    ]);
  });

  test('is never passed as text', () => {
    const data = png(1, 3000);
    const raw = { content: [image(data)], structuredContent: { screenshot: data, width: 1 } };
    for (const maxBytes of [1000, 50_000]) {
      expect(seen(raw, maxBytes)).toMatchObject({
        text: '{"screenshot":"[binary data, given above]","width":1}',
        pictures: [{ data }],
      });
    }
  });

  test.each([
    ['an image', image(png(1, 5000))],
    ['a resource', { type: 'resource', resource: { uri: 'shot://1', blob: png(1, 5000) } }],
  ])('in %s does not count against the text, and is kept when that is cut', (_kind, block) => {
    const result = readResult({ content: [block, text('the answer')] });
    expect(boundResult(result, 1000)).toEqual(result);
    const cut = seen({ content: [text('x'.repeat(2000)), block] }, 1000);
    expect(cut.pictures).toEqual([{ mediaType: 'image/png', data: png(1, 5000) }]);
  });

  test.each([
    [12, 0, 10],
    [3, 2_000_000, 2],
  ])('among %i of %i bytes is left out after the first %i', (count, padding, kept) => {
    const { text, pictures } = seen({ content: Array(count).fill(image(png(1, padding))) });
    expect(pictures).toHaveLength(kept);
    expect(text.match(/left out: a result holds at most/g)).toHaveLength(count - kept);
  });
});

test('resources, links, audio and unknown blocks reach the model in words', () => {
  const content = [
    { type: 'resource', resource: { uri: 'repo://a.txt', text: 'file body' } },
    {
      type: 'resource',
      resource: { uri: 'repo://a.zip', mimeType: 'application/zip', blob: 'AAAA' },
    },
    { type: 'resource_link', name: 'Report', uri: 'https://crm.example/r' },
    { type: 'audio', mimeType: 'audio/wav', data: 'AAAA' },
    { type: 'chart', points: [1] },
  ];
  expect(seen({ content }).text.split('\n')).toEqual([
    '[Resource: repo://a.txt]',
    'file body',
    '[Resource, not shown, repo://a.zip, application/zip, 3 bytes]',
    '[Link: Report, https://crm.example/r]',
    '[Audio, not shown, audio/wav, 3 bytes]',
    '{"type":"chart","points":[1]}',
  ]);
});

test.each([
  ['alone', [], { a: 1 }, '{"a":1}'],
  ['beside a summary', [text('One.')], { a: 1 }, 'One.\n{"a":1}'],
  ['beside the same as text', [text('{ "b": 2, "a": 1 }')], { a: 1, b: 2 }, '{ "b": 2, "a": 1 }'],
  ['as a wrapper of the text', [text('hi')], { result: 'hi' }, 'hi'],
  ['that is absent', [text(' ')], undefined, '[The tool returned nothing]'],
])('structured content %s is said once', (_name, content, structuredContent, said) => {
  expect(seen({ content, structuredContent }).text).toBe(said);
});

test('what both forms hold counts once against the limit', () => {
  const structuredContent = { rows: 'x'.repeat(900) };
  const result = readResult({
    content: [text(JSON.stringify(structuredContent))],
    structuredContent,
  });
  expect(boundResult(result, 1000)).toEqual(result);
});

test('text is kept whole up to the limit, and past it keeps its start in whole characters', async () => {
  const property = fc.property(
    fc.string({ unit: 'grapheme', size: 'large' }),
    fc.integer({ min: 1, max: 1500 }),
    (value, max) => {
      const { content, truncated } = boundResult({ content: [text(value)], isError: false }, max);
      const kept = (content[0]?.text ?? '') as string;
      expect(truncated === true).toBe(Buffer.byteLength(value) > max);
      expect(value.startsWith(kept) && kept.isWellFormed()).toBe(true);
      expect(Buffer.byteLength(kept)).toBeGreaterThanOrEqual(
        Math.min(Buffer.byteLength(value), max - 140),
      );
      expect(Buffer.byteLength(content.map((block) => block.text).join(''))).toBeLessThanOrEqual(
        max,
      );
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 300 });
});

test('whatever a server returns can be stored and shown within the limit', async () => {
  const junk = fc.jsonValue({ maxDepth: 2 });
  const words = fc.oneof(fc.string({ unit: 'binary', size: 'medium' }), fc.constant('half \ud83d'));
  const block = fc.oneof(
    junk,
    words.map(text),
    fc.nat(2000).map((padding) => image(png(1, padding))),
    fc.record({
      type: fc.constantFrom('text', 'image', 'audio', 'resource', 'resource_link'),
      text: junk,
      data: junk,
      resource: junk,
    }),
  );
  const results = fc.record(
    { content: fc.array(block, { maxLength: 40 }), structuredContent: junk, isError: fc.boolean() },
    { requiredKeys: [] },
  );
  const property = fc.property(results, fc.integer({ min: 300, max: 5000 }), (raw, max) => {
    const bounded = JSON.parse(JSON.stringify(boundResult(readResult(raw), max)));
    const shown = modelContent(bounded);
    expect(bounded.isError).toBe(raw.isError === true);
    expect(shown.text.trim() !== '' || shown.pictures.length > 0).toBe(true);
    expect(shown.text.isWellFormed()).toBe(true);
    expect(shown.pictures.length).toBeLessThanOrEqual(10);
    expect(Buffer.byteLength(shown.text)).toBeLessThanOrEqual(max);
  });
  await fc.assert(property, { seed: 1, numRuns: 500 });
});

test('a long text counts once with the structured content that it spells, and not with any other', () => {
  const rows = Array.from({ length: 10_000 }, (_, id) => ({ id, title: 'Two words' }));
  const content = [text(JSON.stringify({ rows }, null, 2))];
  const blocks = (structuredContent: object) =>
    boundResult({ content, structuredContent, isError: false }, 700_000).content.length;
  expect(blocks({ rows })).toBe(1);
  expect(blocks({ rows: rows.slice(1) })).toBeGreaterThan(1);
});
