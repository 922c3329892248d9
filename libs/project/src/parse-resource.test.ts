import { formatProblem, parseResource } from '#project';

const parse = (
  kind,
  source,
  { environment = 'dev', name = kind === 'project' ? 'gangway' : 'x', code = undefined } = {},
) => parseResource({ kind, name, source, code }, { environment });

const head = 'type: connector\ndriver: mcp\nurl: https://mcp.shop.example/mcp\n';
const connector = (rest, options?) => parse('connector', head + rest, options);
const specOf = ({ resource, problems }) => resource?.spec ?? problems;

test("the numbers in a model's extra_body stay numbers, however they are spelled", () => {
  const body = '{top_p: 0.90, min_p: 1e-3, seed: 12345678901234567891, stop: null}';
  const { extraBody } = specOf(parse('model', `provider: openai\nmodel: m\nextra_body: ${body}`));
  expect(JSON.stringify(extraBody)).toBe(
    '{"top_p":0.9,"min_p":0.001,"seed":12345678901234567891,"stop":null}',
  );
});

describe('a connector', () => {
  test('has safe defaults, and is enabled', () => {
    expect(specOf(connector(''))).toMatchObject({
      displayName: 'x',
      auth: 'none',
      enabled: true,
      perUser: false,
      timeoutMs: undefined,
      connectTimeoutMs: 10_000,
      maxResultBytes: 131_072,
      refreshIntervalMs: 3_600_000,
      liveUpdates: false,
      reviewChanges: false,
      security: undefined,
    });
  });

  test.each([
    ['auth: oauth', true],
    ['headers: {X-User: "{{ .user.email }}"}', true],
    ['headers: {X-Team: "{{ if .user.team }}yes{{ end }}"}', true],
    ['auth: token\ntoken: "{{ .user.key }}"', true],
    ['headers: {X-Key: "{{ .env.KEY }}"}\nsecurity: {access: "{{ .user.admin }}"}', false],
    ['auth: oauth_shared', false],
  ])('with %j, credentials differ by user: %s', (rest, perUser) => {
    expect(specOf(connector(rest))).toMatchObject({ perUser });
  });

  test.each([
    ['timeout: 90', { timeoutMs: 90_000 }],
    ['timeout: "90"', { timeoutMs: 90_000 }],
    ['timeout: 1m30s', { timeoutMs: 90_000 }],
    ['timeout: 1.5m', { timeoutMs: 90_000 }],
    ['timeout: 250ms', { timeoutMs: 250 }],
    ['enabled: "false"\nlive_updates: yes', { enabled: false, liveUpdates: true }],
    ['max_result_bytes: "4096"', { maxResultBytes: 4096 }],
    ['display_name: 2024\nai_instructions:\nheaders:', { displayName: '2024', headers: {} }],
    [
      'headers: {X-Version: 1.10, X-Zip: 01234}',
      { headers: { 'X-Version': '1.10', 'X-Zip': '01234' } },
    ],
    [
      'auth: oauth\noauth_client_id: 1234567890123.9876543210980\noauth_scopes: read write\noauth_resource: false',
      {
        oauth: {
          clientId: '1234567890123.9876543210980',
          scopes: ['read', 'write'],
          resource: false,
        },
      },
    ],
    [
      "x-staff: &staff {if: 'true', names: '*'}\nsecurity:\n  access: TRUE\n  include: [*staff, {<<: *staff, names: [a]}]",
      { security: { access: 'true', include: [{ names: ['*'] }, { if: 'true', names: ['a'] }] } },
    ],
  ])('reads %j as it was meant', (rest, expected) => {
    expect(specOf(connector(rest))).toMatchObject(expected);
  });

  test('an override with no value keeps the rules that deny, and an empty list lifts them', () => {
    const excluded = (override) =>
      specOf(
        connector(
          `security: {access: true, exclude: [{names: [a]}]}\ndev:\n  security:\n    exclude: ${override}\n`,
        ),
      ).security.exclude.length;
    expect([excluded('# none yet'), excluded('[]')]).toEqual([1, 0]);
  });

  test('a "!" before a condition is refused, not dropped', () => {
    expect(specOf(connector('security:\n  access: ! "{{ .user.embed }}"\n'))).toMatchObject([
      { severity: 'error', line: 5, message: expect.stringContaining('Write NOT') },
    ]);
  });

  test.each([
    [
      `if: "'a' NOT IN ({{ .user.groups | join \\"', '\\" }})"`,
      /error.*one text of the whole list/,
    ],
    [
      `if: "NOT ('a' IN ('{{ .user.groups | join \\",\\" }}'))"`,
      /error.*one text of the whole list/,
    ],
    [`if: '{{ has .user.groups "a" }}'`, /error.*list last/],
    [`if: 'true && true'`, /error.*Write AND/],
    [`if: '{{ range .user.groups }}true{{ end }}'`, /error.*no \{\{ range/],
    ['names: [/mcp/x/delete_issue]', /error.*no tool can have/],
    ["arguments: {branch: 'release/*'}", /error.*no wildcard/],
    ["arguments: {repo: {path: [a, '{{ .user.team }}/*']}}", /error.*no wildcard/],
  ])('a rule that cannot mean what it says is reported: %s', (key, message) => {
    const { problems } = connector(
      `security: {access: true, exclude: [{read_only: false, ${key}}]}`,
    );
    expect(problems.map(formatProblem)).toEqual([expect.stringMatching(message)]);
  });

  test('an argument whose value is a star is written as a template', () => {
    const rule = `{names: [select], arguments: {columns: '{{ "*" }}'}}`;
    expect(connector(`security: {access: true, exclude: [${rule}]}`).problems).toEqual([]);
  });

  const asksFor = (args) =>
    connector(`security: {access: true, ask: [{names: [pay], arguments: ${args}}]}`);

  test.each([
    '{amount: {gt: 100}}',
    '{amount: {$above: 100}}',
    '{order: {amount: {">": 100}}}',
    '{amount: "> 100"}',
    '{amount: [5, ">=100"]}',
    '{branch: "!= main"}',
  ])('%s looks like an operator, and gets a warning', (args) => {
    expect(asksFor(args).problems).toMatchObject([
      { severity: 'warning', message: expect.stringContaining('no operator') },
    ]);
  });

  test.each(['{max: 100}', '{to: "<all@example.com>"}', '{repo: {owner: acme}}'])(
    '%s gets no warning',
    (args) => expect(asksFor(args).problems).toEqual([]),
  );

  test.each([
    ['{a: 9007199254740993}', '{"a":9007199254740993}'],
    ['{a: [+09007199254740993, 0x20000000000001]}', '{"a":[9007199254740993,9007199254740993]}'],
    ['{a: [-.12345678901234567891, 1.e400, 1.50]}', '{"a":[-0.12345678901234567891,1e400,1.5]}'],
    ['{__proto__: 1}', '{"__proto__":1}'],
  ])('the arguments %s are read as written', (args, json) => {
    expect(JSON.stringify(specOf(asksFor(args)).security.ask[0].arguments)).toBe(json);
  });

  test('a number that JSON lacks is refused', () => {
    expect(asksFor('{a: .inf}').problems).toMatchObject([
      { severity: 'error', message: expect.stringContaining('no such number') },
    ]);
  });

  test('an empty security block denies, with a warning', () => {
    const { resource, problems } = connector('security:\n  # access: true\n');
    expect(resource.spec.security).toMatchObject({ access: undefined, askDestructive: true });
    expect(problems).toMatchObject([{ severity: 'warning', line: 4 }]);
  });

  test.each([
    ['timeuot: 5s', /:4:1: .*"timeuot".*nearest known key is "timeout"/],
    ['password: a', /:4:1: .*"password"\. The keys here are .*token/],
    ['client_id: a', /:4:1: .*nearest known key is "oauth_client_id"/],
    [
      'security:\n  access: true\n  exclude:\n    - names: [a]\n      readonly: true',
      /:8:7: .*"read_only"/,
    ],
    ['security:\n  access: {{ .user.admin }}', /:5:11: .*must be in quotes/],
    ['security:\n  access: {{ .user.admin }} OR true', /:5:11: .*must be in quotes/],
    ['security:\n  access: "{{ .user.admin }} OR"', /:5:3: .*security.access at character 21/],
    ['security:\n  access: true\n  exclude:\n    - if: true', /:7:7: .*selects no tools/],
    ['security:\n  access: true\n  exclude:\n    - names: a, b', /:7:7: .*Write a list/],
    [
      'security:\n  access: true\n  exclude:\n    - names: *_all',
      /:7:14: .*starts with "\*" in quotes/,
    ],
    ['security:\n  access: true\n  include:\n', /:6:3: .*must be a list/],
    [
      'security:\n  access: true\n  ask:\n    - {names: a, arguments: {b: []}}',
      /:7:.*must not be empty/,
    ],
    ['security: {access: true, exclude: [{names: [], read_only: false}]}', /selects no tools/],
    ['auth: oauth\nheaders:\n  authorization: x', /:6:3: .*cannot be combined with "auth: oauth"/],
    ['token: abc', /:4:1: .*"auth: token"/],
    ['headers: {Host: a}', /Gangway sets itself/],
    ['headers: {A: "x\\ny"}', /one line/],
    ['headers: {A: x, a: y}', /twice/],
    ['auth: oauth\noauth_authorization_params: {redirect_uri: x}', /set by Gangway/],
    ['timeout: 30000', /at most 1h. A bare number counts seconds/],
    ['timeout: 5 minutes', /duration such as/],
    ['timeout: 0', /above zero/],
    ['enabled: maybe', /true or false/],
    ['url: https://other.example', /:4:1: .*unique/],
    ['security:\n\taccess: true', /:5:1: .*Indent with spaces/],
    ['auth:\u00a0oauth\ntimeout: 5', /:4:6: .*no-break space/],
    ['---\nauth: oauth', /one resource in each file/],
    ['x-a: &a [*a]', /inside its own anchor/],
    ['display_name: "a\\0b"', /NUL/],
    [
      'prod:\n  url: "https://{{ .user.host }}/mcp"',
      /:5:3: .*In prod: .*\.user cannot be read here/,
    ],
  ])('refuses %j with its place and cause', (rest, message) => {
    const { resource, problems } = connector(rest);
    expect(resource).toBeUndefined();
    expect(problems.map(formatProblem).join('\n')).toMatch(message);
  });

  test('no problem quotes a secret', () => {
    const sources = [
      'token: [hunter2',
      'token: !hunter2 a',
      'token: *hunter2',
      'token: "hunter2\\q"',
      'token: hunter2: a',
      'token: |hunter2',
      'dev: {url: "https://me:hunter2@a.example"}',
    ];
    for (const rest of sources) {
      const { problems } = connector(`auth: token\n${rest}`);
      expect(problems).toContainEqual(expect.objectContaining({ severity: 'error' }));
      expect(JSON.stringify(problems)).not.toContain('hunter2');
    }
  });
});

test('overrides merge mappings and replace the rest', () => {
  const rest = `headers: {A: a, B: b}
timeout: 5s
security: {access: false, agents: [analyst, api]}
dev: {url: "http://localhost:1/mcp", headers: {B: dev}, timeout: null, security: {access: true, agents: [api]}}
prod: {enabled: false}`;
  expect(specOf(connector(rest))).toMatchObject({
    url: 'http://localhost:1/mcp',
    headers: { A: 'a', B: 'dev' },
    timeoutMs: undefined,
    enabled: true,
    security: { access: 'true', agents: ['api'] },
  });
  expect(specOf(connector(rest, { environment: 'prod' }))).toMatchObject({
    url: 'https://mcp.shop.example/mcp',
    enabled: false,
    security: { access: 'false' },
  });
});

describe('other resources', () => {
  test.each(['90', '6m'])(
    'a retention of %s, which reads as days or months, is refused',
    (written) => {
      const { problems } = parse('project', `conversation_retention: ${written}`);
      expect(problems.map(formatProblem)).toEqual([
        expect.stringMatching(/error.*at least 1h.*90d/),
      ]);
    },
  );

  test("giving an agent a security block does not undo a connector's ask_destructive", () => {
    expect(specOf(parse('agent', 'security: {access: true}')).security.askDestructive).toBe(false);
  });

  test('a project has its origins as browsers send them, and typed mock users', () => {
    const source = `embed_origins: ["https://App.Shop.example:443/", "https://*.shop.example"]
suggested_prompts: [Hi, {prompt: Report, agent: reporter}]
conversation_retention: 30d
env: {PORT: 8080}
mock_users: [{email: a@shop.example, admin: "true", groups: staff, level: 3}]`;
    expect(specOf(parse('project', source))).toMatchObject({
      embedOrigins: ['https://app.shop.example', 'https://*.shop.example'],
      suggestedPrompts: [{ prompt: 'Hi' }, { prompt: 'Report', agent: 'reporter' }],
      conversationRetentionMs: 30 * 86_400_000,
      env: { PORT: '8080' },
      mockUsers: [{ admin: true, groups: ['staff'], level: 3 }],
    });
  });

  test.each([
    ['agent', 'tools:\n  # - /mcp/a/b', {}, /tools must be a list/],
    ['agent', 'tools: [search_issues]', {}, /must be a path/],
    ['agent', 'type: connector', {}, /move the file to connectors\//],
    ['agent', '', { name: 'api' }, /Rename the agent/],
    ['agent', '', { name: '../Up' }, /cannot be a name/],
    ['agent', '- a', {}, /keys with values/],
    ['agent', `description: ${'x'.repeat(1024 * 1024)}`, {}, /1048576 bytes/],
    ['agent', `a: ${'['.repeat(50_000)}`, {}, /nested too deep/],
    ['model', 'provider: openai_compatible\nmodel: m', {}, /needs base_url/],
    ['model', 'provider: openai\nmodel: m\nfallback: x', {}, /this model itself/],
    ['model', 'provider: openai\nmodel: m\ntemperature: 2.5', {}, /at most 2/],
    ['model', 'provider: openai\nmodel: m\ntemperature: warm', {}, /must be a number/],
    ['model', 'provider: openai\nmodel: m\nprices: {input: 1}', {}, /output is missing/],
    ['model', 'provider: openai\nmodel: m\nprices: {input: -1, output: 1}', {}, /0 or more/],
    [
      'model',
      'provider: openai\nmodel: m\nextra_body: {messages: []}',
      {},
      /messages is a field that Gangway/,
    ],
    [
      'model',
      'provider: openai\nmodel: m\nextra_body: {system_instruction: x}',
      {},
      /Gangway must set/,
    ],
    ['model', 'provider: openai\nmodel: m\nextra_body: {toolConfig: {}}', {}, /Gangway must set/],
    [
      'model',
      'provider: openai\nmodel: m\nextra_body: {a: {b: "{{ .env.KEY }}"}}',
      {},
      /is no template/,
    ],
    ['agent', 'tool_loading: some', {}, /auto.*all/],
    ['function', 'description: d', {}, /functions\/x\.js/],
    ['function', 'input_schema: {type: string}', { code: '1' }, /type: object/],
    [
      'function',
      'input_schema: {properties: {a: {type: text}}}',
      { code: '1' },
      /a\.type is not valid.*string/,
    ],
    ['function', '', { name: 'gangway/x', code: '1' }, /built-in/],
    ['flow', 'steps: [{id: a, tool: /lib/x, prompt: p}]', {}, /either tool/],
    ['flow', 'steps: [{id: a, tool: /lib/x}, {id: a, tool: /lib/x}]', {}, /used twice/],
    ['flow', 'steps: [{id: a, agent: b, prompt: "{{ .steps.a }}"}]', {}, /no earlier step/],
    [
      'flow',
      'steps: [{id: a, tool: /lib/x, arguments: {k: "{{ .env.KEY }}"}}]',
      {},
      /\.env cannot be read/,
    ],
    ['project', 'embed_origins: ["*"]', {}, /must be an origin/],
    ['project', 'embed_origins: ["https://shop.example/app"]', {}, /must be an origin/],
    ['project', 'mock_users: [{email: a@b.example}, {email: A@b.example}]', {}, /used twice/],
  ])('a bad %s is refused (case %#)', (kind, source, options, message) => {
    const { resource, problems } = parse(kind, source, options);
    expect(resource).toBeUndefined();
    expect(problems[0].message).toMatch(message);
  });

  test('aliases cannot blow a small file up', () => {
    const levels = Array.from(
      { length: 9 },
      (_, n) => `x-${n + 1}: &a${n + 1} [${`*a${n},`.repeat(9)}]`,
    );
    expect(parse('agent', ['x-0: &a0 [x]', ...levels].join('\n')).problems[0].message).toMatch(
      /fewer aliases/,
    );
  });
});

test.each([
  [
    'OAuth and folded instructions',
    'display_name: Shop\nai_instructions: >\n  Look an order up\n  before you change it.\nauth: oauth',
  ],
  [
    'a client from variables',
    'auth: oauth\noauth_client_id: "{{ .env.SHOP_ID }}"\noauth_client_secret: "{{ .env.SHOP_SECRET }}"\noauth_scopes: [orders:read, stock:write]',
  ],
  [
    'templated headers',
    'headers:\n  Authorization: "Bearer {{ .env.SHOP_KEY }}"\n  X-Clerk: "{{ .user.email }}"',
  ],
  [
    'every part of a policy',
    `security:
  access: "'{{ .user.domain }}' == 'shop.example' OR {{ .user.admin }}"
  agents: [analyst]
  include:
    - if: true
      names: [find_order]
    - if: "{{ .user.admin }}"
      names: [refund, cancel_order]
  exclude:
    - if: '{{ not (has "tills" .user.groups) }}'
      names: [refund]`,
  ],
])('a connector with %s loads with no warning', (_name, rest) => {
  const { resource, problems } = connector(rest);
  expect(problems).toEqual([]);
  expect(resource).toBeDefined();
});
