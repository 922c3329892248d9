import * as fc from 'fast-check';
import { userAttributes } from '#contracts';
import {
  compileRules,
  decideAccess,
  decideTool,
  evaluateCondition,
  listingSignature,
  policyTool,
} from '#policy';

const security = (block) => ({
  access: 'true',
  include: [],
  exclude: [],
  ask: [],
  askDestructive: true,
  ...block,
});
const resource = (kind, name, block?) => ({
  kind,
  name,
  spec: { security: block && security(block) },
});
const rule = (selector) => ({ if: 'true', ...selector });
const scopeOf = (attributes) => ({
  user: userAttributes({ id: 'u', embed: false }, attributes),
  env: {},
});

/** Rules travel to runtimes as JSON. */
const rulesOf = (resources, attributes = {}) =>
  JSON.parse(JSON.stringify(compileRules(resources, scopeOf(attributes))));

const toolOf = (name, annotations = {}, via?) => ({
  ...policyTool({
    connector: 'git',
    tool: { path: `/mcp/git/${name}`, definition: { name, inputSchema: {}, annotations } },
  }),
  via,
});
const decide = (rules, agent, { via, ...tool }, args?) =>
  decideTool(rules, { agent, via: via ? [via] : [], planning: true }, tool, args);

function under(block, attributes = {}) {
  const rules = rulesOf([resource('connector', 'git', block)], attributes);
  return (name, args?, annotations?) => decide(rules, 'analyst', toolOf(name, annotations), args);
}

describe('access', () => {
  test('no block allows, a block without access denies, and so does an unknown resource', () => {
    expect(under(undefined)('push').decision).toBe('allow');
    expect(under({ access: undefined })('push')).toMatchObject({
      decision: 'deny',
      rule: 'connector/git access',
    });
    expect(decide(rulesOf([]), 'analyst', toolOf('push')).decision).toBe('deny');
  });

  test('an unknown condition denies, and the reason names the attribute', () => {
    expect(under({ access: '{{ not .user.contractor }}' })('push')).toMatchObject({
      decision: 'deny',
      reason: expect.stringContaining('.user.contractor is missing'),
    });
  });

  test('agents limits the agents, doors included', () => {
    const rules = rulesOf([resource('connector', 'git', { agents: ['analyst', 'flow'] })]);
    const agents = ['analyst', 'developer', 'api', 'mcp', 'flow'];
    expect(
      agents.filter((agent) => decide(rules, agent, toolOf('push')).decision === 'allow'),
    ).toEqual(['analyst', 'flow']);
    expect(decideAccess(rules, 'connector/git').decision).toBe('allow');
    expect(decideAccess(rules, 'connector/git', 'api').rule).toBe('connector/git agents');
  });
});

describe('include, exclude and ask', () => {
  test('any include denies other tools, even when no condition holds', () => {
    expect(under({ include: [{ if: 'false', names: ['pull'] }] })('push').decision).toBe('deny');
  });

  test('exclude beats include and ask, and the first rule that matches is named', () => {
    const all = [rule({ names: ['*'] })];
    const exclude = [
      rule({ names: ['x'] }),
      rule({ names: ['delete_*'] }),
      rule({ names: ['delete_tag'] }),
    ];
    expect(under({ include: all, ask: all, exclude })('delete_tag')).toMatchObject({
      decision: 'deny',
      rule: 'connector/git exclude[1]',
    });
  });

  test('an unknown condition is false in include, and true in exclude and ask', () => {
    const rules = [{ if: "'{{ .user.region }}' = 'eu'", names: ['push'] }];
    const reason = expect.stringContaining('.user.region is missing');
    expect(under({ include: rules })('push')).toMatchObject({ decision: 'deny', reason });
    expect(under({ exclude: rules })('push')).toMatchObject({ decision: 'deny', reason });
    expect(under({ ask: rules })('push')).toMatchObject({ decision: 'ask', reason });
    expect(under({ include: [rule({ names: ['push'] }), ...rules] })('push').decision).toBe(
      'allow',
    );
  });

  test('one rule makes contractors read-only, for tools without hints too', () => {
    const check = under(
      { exclude: [{ if: '{{ has "contractors" .user.groups }}', readOnly: false }] },
      { groups: ['contractors'] },
    );
    expect(check('log', {}, { readOnlyHint: true }).decision).toBe('allow');
    expect(check('added_tomorrow', {}).decision).toBe('deny');
  });

  test('a destructive tool asks unless that is turned off', () => {
    const hint = { destructiveHint: true };
    expect(under(undefined)('wipe', {}, hint)).toMatchObject({
      decision: 'ask',
      rule: 'connector/git ask_destructive',
    });
    expect(under({ askDestructive: false })('wipe', {}, hint).decision).toBe('allow');
  });

  test("a tool's name is never read as a pattern or as one of CASL's words", () => {
    const check = under({ include: [rule({ names: ['manage', 'a.c', '/mcp/other/*'] })] });
    const names = ['manage', 'a.c', 'abc', '*', 'all', 'use', '/mcp/other/x'];
    expect(names.filter((name) => check(name).decision === 'allow')).toEqual(['manage', 'a.c']);
  });

  test('among many globs, wherever their wildcards are, the first that matches is named', async () => {
    const text = (...units) =>
      fc.string({ unit: fc.constantFrom(...units), minLength: 1, maxLength: 7 });
    const globs = fc.array(text('a', 'ab', 'b', '😀', '*', '?'), { minLength: 1, maxLength: 6 });
    await fc.assert(
      fc.property(fc.array(globs), text('a', 'ab', 'b', '😀'), (lists, name) => {
        const first = lists.findIndex((names) =>
          names.some((glob) =>
            new RegExp(`^${glob.replaceAll('*', '.*').replaceAll('?', '.')}$`, 'u').test(name),
          ),
        );
        expect(under({ exclude: lists.map((names) => rule({ names })) })(name).rule).toBe(
          `connector/git ${first < 0 ? 'access' : `exclude[${first}]`}`,
        );
      }),
      { seed: 20_270_102, numRuns: 500 },
    );
  });

  test('ten thousand short globs decide a thousand tools', () => {
    const letters = [...'abcdefghijklmnopqrstuv'];
    const globs = letters.flatMap((a) =>
      letters.flatMap((b) => letters.map((c) => `*${a}*${b}*${c}`)),
    );
    const check = under({ exclude: globs.map((glob) => rule({ names: [glob] })) });
    for (let index = 0; index < 1000; index++) {
      const last = letters[index % 22];
      expect(check(`zb_${index}_zc_z${last}`).rule).toBe(
        `connector/git exclude[${globs.indexOf(`*b*c*${last}`)}]`,
      );
      expect(check(`list_issues_${index}`).decision).toBe('allow');
    }
  });

  test('a glob with many stars ends on a long name that does not match', () => {
    expect(
      under({ exclude: [rule({ names: [`${'*a'.repeat(200)}b`] })] })('a'.repeat(5000)).decision,
    ).toBe('allow');
  });
});

describe('argument conditions', () => {
  const toMain = [rule({ names: ['push'], arguments: { branch: ['main'] } })];

  test.each([
    [undefined, 'allow', 'allow', 'ask'],
    [{ branch: 'main' }, 'allow', 'deny', 'ask'],
    [{ branch: 'dev' }, 'deny', 'allow', 'allow'],
    [{}, 'deny', 'deny', 'ask'],
    [{ branch: null }, 'deny', 'deny', 'ask'],
    [{ branch: 1 }, 'deny', 'deny', 'ask'],
    [{ branch: ['main'] }, 'deny', 'deny', 'ask'],
    [{ branch: ['dev'] }, 'deny', 'deny', 'ask'],
    [{ branch: { $ne: 'main' } }, 'deny', 'deny', 'ask'],
  ])('with %j include gives %s, exclude %s and ask %s', (args, ...expected) => {
    expect(
      ['include', 'exclude', 'ask'].map((list) => under({ [list]: toMain })('push', args).decision),
    ).toEqual(expected);
  });

  test.each([
    [{ to: 'all@example.com' }, { to: 'All@Example.com' }],
    [{ to: 'all@example.com' }, { to: 'bob@example.com, all@example.com' }],
    [{ to: 'all@example.com' }, { to: 'Everyone <all@example.com>;' }],
    [{ to: 'all@example.com' }, { to: '"all"@example.com' }],
    [{ to: 'all@example.com' }, { to: 'all+news(x)@example.com.' }],
    [{ branch: 'main' }, { branch: '+main' }],
    [{ to: '{{ .user.email }}' }, { to: 'Mia@X.example' }],
    [{ branch: 'main' }, { branch: 'main ' }],
    [{ branch: 'main' }, { branch: 'ma\u200bin\0' }],
    [{ branch: 'main' }, { branch: 'ＭＡİN' }],
    [{ branch: 'main' }, { branch: 'refs/heads/main' }],
    [{ branch: 'main' }, { branch: 'dev', Branch: 'main' }],
    [{ branch: 'main' }, { Branch: 'dev' }],
    [{ branch: 'main' }, { branch: 'x'.repeat(70_000) }],
    [{ base_ref: { ask: 'é' } }, { base_ref: { ask: 'a' }, baseRef: { aſK: 'e\u0301' } }],
    [{ path: '/' }, { path: ' //' }],
    [{ amount: 100 }, { amount: JSON.rawJSON('100.000000000000000001') }],
  ])('another spelling of %j is restricted, and not included (%#)', (wanted, args) => {
    const rules = [rule({ names: ['send'], arguments: wanted })];
    const decisions = ['include', 'exclude', 'ask'].map(
      (list) => under({ [list]: rules }, { email: 'Mia@X.example' })('send', args).decision,
    );
    expect(decisions).toEqual(['deny', 'deny', 'ask']);
  });

  test.each([
    ['main', 'maintenance'],
    ['main', 'main-menu'],
    ['main', ''],
    ['main', 'main.c'],
    ['c', 'libc++'],
    ['all@example.com', 'ball@example.com, all@example.com.au'],
    ['acme/secrets', 'acme/site'],
    ['/', '/tmp'],
  ])('a rule against %j leaves %j alone', (wanted, value) => {
    const exclude = [rule({ names: ['send'], arguments: { value: wanted } })];
    expect(under({ exclude })('send', { value, other: wanted }).decision).toBe('allow');
  });

  const big = JSON.rawJSON('9007199254740993');
  test.each([
    [{ $gt: 100 }, 101, true, true],
    [{ $gt: 100 }, 100, false, false],
    [{ $gt: 100 }, '50', false, true],
    [{ $gt: 100 }, undefined, false, true],
    [{ $gte: 100 }, JSON.rawJSON('99.999999999999999999'), false, true],
    [{ $gt: 9007199254740992 }, big, true, true],
    [{ $gte: 1, $lte: 5 }, 5, true, true],
    [{ $gte: 1, $lt: 5 }, 5, false, false],
    [{ $lt: '2027-02-01' }, '2027-01-31', true, true],
    [{ $lte: '{{ .user.limit }}' }, 7, true, true],
    [{ $lte: '{{ .user.other }}' }, 7, false, true],
    [{ $ne: ['main', 'prod'] }, 'dev', true, true],
    [{ $ne: ['main', 'prod'] }, 'prod', false, false],
    [{ $ne: 'main' }, 'Main ', false, true],
    [{ $ne: 'main' }, ['dev'], false, true],
    [{ $glob: 'release/*' }, 'release/1.2', true, true],
    [{ $glob: 'release/*' }, 'refs/heads/Release/1', false, true],
    [{ $glob: 'release/*' }, 'release/../main', false, true],
    [{ $glob: 'release/*' }, 'prerelease/1', false, false],
    [{ $glob: '*@example.com' }, 'eve@evil.example, ada@example.com', false, true],
    [{ $glob: '*@example.com' }, 'Ada <ada@example.com>', false, true],
    [{ $glob: '*@example.com' }, 'ada@example.com.evil.example', false, false],
    [{ $glob: '*@example.com' }, 'ada+news@example.com', true, true],
    [{ $glob: '*@example.com' }, 'eve@evil.example(@example.com', false, true],
    [{ $glob: '*@example.com' }, 'ada@example.com.', false, true],
    [{ $glob: 'https://*.example.com/*' }, 'https://a.example.com/b/c?d', true, true],
    [{ $glob: 'https://*.example.com/*' }, 'https://evil.example/.example.com/', false, true],
    [{ $glob: 'https://*.example.com' }, 'https://evil.example#.example.com', false, true],
    [{ $glob: '*://example.com/*' }, 'https://evil.example/?://example.com/', false, true],
    [{ $glob: 'https://*' }, 'https://example.com/a', true, true],
    [{ $glob: ['a?', 'b*'] }, 7, false, true],
  ])('%j with %j: granted %s, restricted %s', (wanted, value, ...expected) => {
    const rules = [rule({ names: ['pay'], arguments: { value: wanted } })];
    const decisionOf = (list) => under({ [list]: rules }, { limit: 7 })('pay', { value }).decision;
    expect([decisionOf('include') === 'allow', decisionOf('exclude') === 'deny']).toEqual(expected);
  });

  test('values may come from the user, and a missing one grants nothing', () => {
    const block = {
      include: [
        rule({
          names: ['assign'],
          arguments: { to: '{{ .user.email }}', repo: { team: '{{ .user.groups }}' } },
        }),
      ],
    };
    const mia = under(block, { email: 'mia@x.example', groups: ['web', 'api'] });
    expect(mia('assign', { to: 'mia@x.example', repo: { team: 'api' } }).decision).toBe('allow');
    expect(mia('assign', { to: 'bo@x.example', repo: { team: 'api' } }).decision).toBe('deny');
    expect(
      under(block, { groups: ['api'] })('assign', { to: null, repo: { team: 'api' } }).decision,
    ).toBe('deny');
  });
});

describe('what a call comes through', () => {
  const git = resource('connector', 'git');

  test("an agent's rules apply to every tool that it calls", () => {
    const rules = rulesOf([
      git,
      resource('agent', 'careful', {
        exclude: [rule({ names: ['/lib/gangway/*'] })],
        ask: [rule({ names: ['push'] })],
      }),
    ]);
    expect(decide(rules, 'careful', toolOf('push'))).toMatchObject({
      decision: 'ask',
      rule: 'agent/careful ask[0]',
    });
    expect(decide(rules, 'analyst', toolOf('push')).decision).toBe('allow');
    const remember = policyTool({ builtIn: '/lib/gangway/ai/remember', readOnly: false });
    expect(decide(rules, 'careful', remember).decision).toBe('deny');
    expect(decide(rules, 'analyst', remember).decision).toBe('allow');
  });

  test('a denied or unknown agent, or a denied MCP server, denies an open tool', () => {
    const closed = { access: 'false' };
    const rules = rulesOf([
      git,
      resource('agent', 'analyst', closed),
      resource('mcp_server', 'out', closed),
    ]);
    expect(decide(rules, 'analyst', toolOf('push')).rule).toBe('agent/analyst access');
    expect(decide(rules, 'nobody', toolOf('push')).decision).toBe('deny');
    expect(decide(rules, 'mcp', toolOf('push', {}, 'mcp_server/out')).rule).toBe(
      'mcp_server/out access',
    );
    expect(decide(rules, 'mcp', toolOf('push')).decision).toBe('allow');
  });
});

test("the developer agent is for the project's own admins, whatever its file says", () => {
  const allowed = (attributes, embed) => {
    const user = userAttributes({ id: 'u', embed }, attributes);
    const rules = compileRules([resource('agent', 'developer', {})], { user, env: {} });
    return decideAccess(rules, 'agent/developer').decision === 'allow';
  };
  expect([
    allowed({ admin: true }, false),
    allowed({}, false),
    allowed({ admin: true }, true),
  ]).toEqual([true, false, false]);
});

describe('on random policies', () => {
  const seeded = { seed: 20_270_102, numRuns: 400 };
  const optional = (arbitrary) => fc.option(arbitrary, { nil: undefined, freq: 2 });
  const condition = fc.constantFrom(
    'true',
    'true',
    'false',
    '{{ .user.admin }}',
    "'{{ .user.team }}' = 'a'",
    '{{ ne .user.team "a" }}',
  );
  const toolRules = fc.array(
    fc.record({
      if: condition,
      names: optional(
        fc.subarray(['get_a', 'set_a', 'get_*', 'get_a*', 's*', '?et_b', '*'], { minLength: 1 }),
      ),
      readOnly: optional(fc.boolean()),
      arguments: optional(fc.constantFrom({ team: 'a' }, { team: '{{ .user.team }}' })),
    }),
    { maxLength: 2 },
  );
  const policy = fc.record({
    access: condition,
    include: toolRules,
    exclude: toolRules,
    ask: toolRules,
    askDestructive: fc.boolean(),
  });
  const user = fc.record({ admin: fc.boolean(), team: optional(fc.constantFrom('a', 'b')) });
  const name = fc.constantFrom('get_a', 'get_b', 'set_a', 'set_b');
  const hints = fc.record({ readOnlyHint: fc.boolean(), destructiveHint: fc.boolean() });
  const call = fc.record({ team: fc.constantFrom('a', 'b', 3, ['a'], null) }, { requiredKeys: [] });

  /** The manual's rules, written out without CASL. */
  function expected(block, attributes, tool, hint, args) {
    const truth = (text) => evaluateCondition(text, scopeOf(attributes));
    const covers = (whenUnknown) => (written) => {
      if (
        written.names?.every(
          (glob) => !new RegExp(`^${glob.replace('*', '.*').replace('?', '.')}$`).test(tool),
        )
      )
        return false;
      if (written.readOnly === !hint.readOnlyHint || !(truth(written.if) ?? whenUnknown))
        return false;
      if (!written.arguments) return true;
      const wanted = written.arguments.team === 'a' ? 'a' : attributes.team;
      return wanted === undefined || typeof args.team !== 'string'
        ? whenUnknown
        : wanted === args.team;
    };
    if (!truth(block.access) || block.exclude.some(covers(true))) return 'deny';
    if (block.include.length > 0 && !block.include.some(covers(false))) return 'deny';
    return block.ask.some(covers(true)) || (block.askDestructive && hint.destructiveHint)
      ? 'ask'
      : 'allow';
  }

  test('a call is decided as the manual says, and no unlisted tool can be called', async () => {
    const seen = new Set();
    await fc.assert(
      fc.property(policy, user, name, hints, call, (block, attributes, tool, hint, args) => {
        const check = under(block, attributes);
        const { decision } = check(tool, args, hint);
        seen.add(decision);
        expect(decision).toBe(expected(block, attributes, tool, hint, args));
        if (check(tool, undefined, hint).decision === 'deny') expect(decision).toBe('deny');
      }),
      { ...seeded, numRuns: 2000 },
    );
    expect(seen.size).toBe(3);
  });

  test('users with the same signature are listed the same tools', async () => {
    await fc.assert(
      fc.property(policy, user, user, name, hints, (block, one, other, tool, hint) => {
        const signature = listingSignature([resource('connector', 'git', block)]);
        fc.pre(signature(scopeOf(one)) === signature(scopeOf(other)));
        expect(under(block, one)(tool, undefined, hint).decision).toBe(
          under(block, other)(tool, undefined, hint).decision,
        );
      }),
      seeded,
    );
  });
});
