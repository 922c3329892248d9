import { execFileSync } from 'node:child_process';
import * as fc from 'fast-check';
import { userAttributes } from '#contracts';
import { checkCondition, evaluateCondition } from '#policy';

const limits = { roots: ['user', 'env'], maxDepth: 32, maxBytes: 8192 };
const seeded = { seed: 20_270_102, numRuns: 300 };
const unknown = undefined;

const valueFor = (condition: string, attributes: Record<string, unknown>, env = {}) =>
  evaluateCondition(condition, {
    user: userAttributes({ id: 'u', embed: false }, attributes),
    env,
  });

describe('a condition', () => {
  const mia = {
    email: 'Mia@Shop.Example',
    name: "Mia D'Arcy",
    groups: ['support', 'night shift'],
    seats: 12,
    tier: '10',
    trial: 'false',
    plan: { name: 'pro' },
  };

  test.each([
    ["'{{ .user.domain }}' = 'shop.example'", true],
    ["'{{ .user.name }}' <> 'Mia D''Arcy'", false],
    ["{{ .user.plan.name }} = 'pro'", true],
    ['{{ .user.seats }} > 9 and {{ .user.tier }} > 9', true],
    ['NOT {{ .user.trial }} AND {{ not .user.trial }}', true],
    ['true OR false AND false', true],
    ['NOT true OR true', true],
    ["'{{ .user.email }}' NOT LIKE 'm_a@%.example'", false],
    ["'{{ .user.name }}' ILIKE 'MIA%'", true],
    ["'a_b' LIKE 'a\\_b' AND 'axb' NOT LIKE 'a\\_b' AND '😀' LIKE '_'", true],
    [`'night shift' IN ('{{ .user.groups | join "', '" }}')`, true],
    [`'night' NOT IN ('{{ join "','" .user.groups }}', 'day')`, true],
    ["'support' IN ({{ .user.groups }})", true],
    ['{{ has .user.domain (list "a.example" "shop.example") }}', true],
    ['{{ .user.name | lower | hasPrefix "mia" }}', true],
    ['{{ eq .user.seats 1 12 }}', true],
    ['{{ if .user.admin }} false {{ else if .user.seats }} true {{ else }} false {{ end }}', true],
    ['{{/* why */}} {{ .env.OPEN }} AND {{ env "OPEN" }}', true],
  ])('%s is %s', (condition, expected) => {
    expect(checkCondition(condition, limits)).toBeUndefined();
    expect(valueFor(condition, mia, { OPEN: 'true' })).toBe(expected);
  });

  test.each([
    ["'{{ .user.email }}' = 'Mia@Shop.Example'", true],
    ["'Shop.Example' != {{ .user.domain }}", false],
    ["'{{ .user.email }}' IN ('bo@shop.example', '{{ .env.OWNER }}')", true],
    ["'{{ .user.email | trim }}' LIKE '%@SHOP.example'", true],
    ["'{{ .env.OWNER }}' LIKE '%@{{ .user.domain }}'", true],
    ['{{ eq (index .user "email") .env.OWNER }}', true],
    ['{{ has .user.domain (list "Shop.Example") }}', true],
    ['{{ .user.email | hasSuffix "@Shop.Example" }}', true],
    ["'{{ .user.email }}' = 'Bo@Shop.Example'", false],
    ["'{{ .user.domain }}' = 'shop.example' AND 'Support' IN ({{ .user.groups }})", false],
    ["'{{ .user.plan.name }}' IN ('Pro', '{{ .user.email }}')", false],
    ["'{{ .user.domain }}/{{ .user.plan.name }}' = 'shop.example/Pro'", false],
  ])('ignores the case of addresses, and of nothing else: %s is %s', (condition, expected) => {
    expect(valueFor(condition, mia, { OWNER: 'MIA@shop.EXAMPLE' })).toBe(expected);
  });

  test.each([
    ['{{ .user.absent }}', unknown],
    ['NOT {{ .user.absent }}', unknown],
    ['{{ .user.absent }} OR true', true],
    ['{{ .user.absent }} AND false', false],
    ['{{ or .user.absent true }}', true],
    ['{{ and .user.absent true }}', unknown],
    ["'x' NOT IN ('y', '{{ .user.absent }}')", unknown],
    [`'x' NOT IN ('{{ .user.absent | join "', '" }}')`, unknown],
    ["'{{ .user.absent }}' NOT LIKE 'x'", unknown],
    ['{{ not (has "x" .user.absent) }}', unknown],
    ['{{ not .user.constructor }}', unknown],
    ['{{ hasKey .user "toString" }}', false],
    ["'{{ .user.groups }}' != 'x'", unknown],
    ['{{ .user.name }}', unknown],
    ['{{ .user.name }} != 3', unknown],
    ['{{ if and .user.absent (eq .user.absent 1) }} false {{ else }} true {{ end }}', true],
    ['{{ if eq .user.absent 1 }} false {{ else }} true {{ end }}', unknown],
    ['true {{ if eq .user.absent 1 }} OR false {{ end }}', true],
  ])('with a missing or unusable value, %s is %s', (condition, expected) => {
    expect(valueFor(condition, mia)).toBe(expected);
  });

  test('an empty list has no members, not even the empty text', () => {
    expect(valueFor(`'' IN ('{{ .user.groups | join "', '" }}')`, {})).toBe(false);
  });

  test('LIKE with many wildcards ends on a long value that does not match', () => {
    const condition = `'{{ .user.name }}' LIKE '${'%a'.repeat(200)}b'`;
    expect(valueFor(condition, { name: 'a'.repeat(5000) })).toBe(false);
  });
});

describe('no attribute value changes the structure of a condition', () => {
  const fragments = [
    "'",
    "''",
    ' OR ',
    'true',
    '{{',
    '}}',
    '.user.admin',
    '%',
    '_',
    '\\',
    ')',
    "', '",
    '\0',
    'x',
    '--',
    '\n',
  ];
  const value = fc
    .array(fc.constantFrom(...fragments), { maxLength: 6 })
    .map((parts) => parts.join(''));

  test.each<[string, (a: string, b: string) => boolean]>([
    ["'{{ .user.a }}' = 'x'", (a) => a === 'x'],
    ['{{ .user.a }} != {{ .user.b }}', (a, b) => a !== b],
    ["'<{{ .user.a }}{{ .user.b }}>' = '<xx>' AND true", (a, b) => a + b === 'xx'],
    ["'{{ .user.a }}' LIKE '{{ .user.b }}%'", (a, b) => a.startsWith(b)],
    ["'x' IN ('{{ .user.a }}', '{{ .user.b }}')", (a, b) => a === 'x' || b === 'x'],
    [`'x' IN ('{{ .user.groups | join "', '" }}')`, (a, b) => a === 'x' || b === 'x'],
    [
      `{{ if eq .user.a "x" }} true {{ else }} '{{ .user.b }}' = 'x' {{ end }}`,
      (a, b) => a === 'x' || b === 'x',
    ],
  ])('%s', async (condition, expected) => {
    await fc.assert(
      fc.property(value, value, (a, b) => {
        expect(valueFor(condition, { a, b, groups: [a, b] })).toBe(expected(a, b));
      }),
      seeded,
    );
  });
});

describe('checking a condition', () => {
  test.each([
    ['  ', 0, /empty/],
    ['{{ .user.admin }} AND', 21, /Expected .*a value before the end/],
    ["true AND 'open", 9, /quote is never closed/],
    ['{{ .user.admin }} OR staff', 21, /"staff" is not a value/],
    ['"{{ .user.name }}" = 1', 0, /single quotes/],
    ["{{ has 'a' .user.groups }}", 7, /double quotes/],
    ['{{ hass "a" .user.groups }}', 3, /nearest is "has"/],
    ['{{ has "a" }}', 3, /takes 2 arguments/],
    ['{{ .users.admin }}', 3, /Use .user or .env/],
    ['{{ sealed "token" }} = 1', 3, /cannot be read here/],
    ['{{ if .user.a }} true', 0, /no {{ end }}/],
    ['{{ if .user.a }} true {{ end }}', 0, /Add {{ else }}/],
    ['{{ if .user.a }} true {{ else }} tru {{ end }}', 33, /"tru"/],
  ])('%j is refused at its position', (condition, offset, message) => {
    expect(checkCondition(condition, limits)).toMatchObject({
      offset,
      message: expect.stringMatching(message),
    });
  });

  test('every branch is checked, however many combinations there are', () => {
    const many = 'false' + '{{ if .user.a }} OR true{{ end }}'.repeat(100);
    expect(checkCondition(many, limits)).toBeUndefined();
    expect(valueFor(many, { a: 1 })).toBe(true);
    expect(checkCondition(`${many}{{ if .user.b }}{{ else }} OR{{ end }}`, limits)).toBeDefined();
  });

  test.each([
    ['parentheses', (n: number) => `${'('.repeat(n)}true${')'.repeat(n)}`],
    ['NOT', (n: number) => `${'NOT '.repeat(n)}true`],
    ['calls', (n: number) => `{{ ${'(not '.repeat(n)}true${')'.repeat(n)} }}`],
    ['pipes', (n: number) => `{{ true${' | not'.repeat(n)} }}`],
    ['if', (n: number) => `true${'{{if 1}}'.repeat(n)}${'{{end}}'.repeat(n)}`],
  ])('%s may nest 32 deep and no more', (_name, nested) => {
    expect(checkCondition(nested(32), limits)).toBeUndefined();
    expect(checkCondition(nested(33), limits)?.message).toMatch(/32 deep/);
    expect(checkCondition(nested(500), limits)?.message).toMatch(/32 deep/);
  });

  test('one past the size limit is refused', () => {
    expect(checkCondition('true'.padEnd(8192), limits)).toBeUndefined();
    expect(checkCondition('true'.padEnd(8193), limits)?.message).toMatch(/8192 bytes/);
  });

  test('whatever passes can be evaluated', async () => {
    const tokens = [
      '{{ if .user.a }}',
      '{{ else }}',
      '{{ end }}',
      '{{ .user.a }}',
      "'",
      'true',
      ' OR ',
      ' NOT ',
      '(',
      ')',
      ' = ',
      ' IN ',
      ' LIKE ',
    ];
    let passed = 0;
    await fc.assert(
      fc.property(
        fc.array(fc.constantFrom(...tokens), { maxLength: 6 }),
        fc.jsonValue(),
        (parts, a) => {
          if (checkCondition(parts.join(''), limits)) return;
          passed++;
          expect([true, false, unknown]).toContain(valueFor(parts.join(''), { a }));
        },
      ),
      { ...seeded, numRuns: 2000 },
    );
    expect(passed).toBeGreaterThan(20);
  });
});

test('the committed parsers match their grammars', () => {
  expect(() =>
    execFileSync(process.execPath, ['libs/policy/generate-parsers.js', '--check']),
  ).not.toThrow();
});

test.each([
  ['{{ .user.admin }}', [true, false, false]],
  ['NOT {{ .user.admin }}', [false, true, true]],
  ["{{ .user.admin }} OR '{{ .user.domain }}' = 'yard.example'", [true, true, unknown]],
  ["'{{ .user.domain }}' <> 'yard.example'", [true, false, unknown]],
  ['{{ has "riggers" .user.groups }}', [false, true, false]],
  ["'riggers' NOT IN ({{ .user.groups }})", [true, false, true]],
  ['{{ .user.berths }} >= 3 AND NOT {{ .user.admin }}', [false, true, unknown]],
  ["('{{ .user.name }}' = 'Pia') OR false", [true, false, unknown]],
])('%s tells an admin, a member and someone with no attributes apart', (condition, expected) => {
  const people = [
    { email: 'pia@port.example', name: 'Pia', admin: true, berths: 1 },
    { email: 'rob@yard.example', name: "x' OR 'a' = 'a", groups: ['riggers'], berths: 3 },
    {},
  ];
  expect(checkCondition(condition, limits)).toBeUndefined();
  expect(people.map((person) => valueFor(condition, person))).toEqual(expected);
});

test('LIKE searches long text, and is unknown where that would take quadratic time', () => {
  const scope = { input: { text: `${'a'.repeat(1_000_000)}b`, part: `${'a'.repeat(1000)}c` } };
  expect(evaluateCondition("{{ .input.text }} LIKE '%aab'", scope)).toBe(true);
  expect(evaluateCondition("{{ .input.text }} LIKE '%{{ .input.part }}%'", scope)).toBeUndefined();
});
