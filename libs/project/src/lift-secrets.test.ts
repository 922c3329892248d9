import { renderTemplate } from '#policy';
import { liftSecrets, parseResource, setResourceKeys } from '#project';

const connector = (source) => ({ kind: 'connector' as const, name: 'x', source });
const specOf = (source, environment = 'prod') =>
  parseResource(source, { environment }).resource.spec;

describe('lifting secrets', () => {
  const written = connector(`# Our tracker
url: https://mcp.shop.example/mcp
auth: client_credentials
oauth_client_id: public-id
oauth_client_secret: "secret-1" # rotated in May
oauth_private_key: |
  secret-2
  line two
x-shared: &shared
  X-Api-Key: secret-3
headers:
  <<: *shared
  X-Region: eu
  X-Auth-User: "{{ .user.email }}"
dev: { headers: { Cookie: secret-4 } }
`);

  test('takes out every literal secret, and leaves the rest as it was written', () => {
    const { source, secrets, referenced } = liftSecrets(written);
    expect(source.source).not.toContain('secret-');
    expect(source.source).toMatch(/^# Our tracker\n.*# rotated in May\n.*X-Region: eu\n/s);
    expect(referenced.sort()).toEqual(Object.keys(secrets).sort());

    const { oauth, headers } = specOf(source, 'dev');
    const render = (template) =>
      renderTemplate(template, { sealed: secrets, user: { email: 'e' } });
    expect([oauth.clientId, oauth.clientSecret, oauth.privateKey].map(render)).toEqual([
      'public-id',
      'secret-1',
      'secret-2\nline two',
    ]);
    expect(Object.values(headers).map(render).sort()).toEqual(['e', 'eu', 'secret-3', 'secret-4']);
  });

  test.each([
    ['Cookie', 'session=secret-1; user={{ .user.id }}', 'session=secret-1; user=u'],
    ['Authorization', 'Bearer secret-1.{{ .user.id }}', 'Bearer secret-1.u'],
    ['Authorization', 'Basic {{ "a:secret-1" | b64enc }}', `Basic ${btoa('a:secret-1')}`],
    ['X-Key', '{{ if .user.admin }}secret-1{{ else }}secret-2{{ end }}', 'secret-2'],
    ['X-Key', '{{ sealed "headers.X-Key.1" }}secret-1', 'oldsecret-1'],
  ])('seals what is typed beside a template in %s: %s', (name, value, sent) => {
    const { source, secrets } = liftSecrets(
      connector(`url: https://a.example\nheaders:\n  ${name}: '${value}'\n`),
    );
    expect(source.source).not.toContain('secret-');
    const scope = { sealed: { 'headers.X-Key.1': 'old', ...secrets }, user: { id: 'u' } };
    expect(renderTemplate(specOf(source).headers[name], scope)).toBe(sent);
    expect(liftSecrets(source).source).toEqual(source);
  });

  test('leaves a scheme and a variable as they are', () => {
    const source = connector(
      `url: https://a.example?team=a\nheaders: {Authorization: 'Bearer {{ env "KEY" }}'}\n`,
    );
    expect(liftSecrets(source)).toEqual({ source, secrets: {}, referenced: [] });
  });

  test("seals a key in a URL's query, and keeps the rest readable", () => {
    const url = 'https://a.example/mcp?team=a&apiKey=secret-1&b=c';
    const { source, secrets } = liftSecrets(connector(`url: ${url}\n`));
    expect(specOf(source).url).toBe(url.replace('secret-1', '{{ sealed "url.1" }}'));
    expect(renderTemplate(specOf(source).url, { sealed: secrets })).toBe(url);
  });

  test("a sealed value cannot be part of a URL's host", () => {
    const source = connector(`url: 'https://a.example{{ sealed "token" }}/mcp'\n`);
    expect(parseResource(source, { environment: 'prod' }).resource).toBeUndefined();
  });

  test('a password in a URL with a template is refused', () => {
    const source = connector('url: https://ada:secret-1@{{ .env.HOST }}/mcp\n');
    expect(parseResource(source, { environment: 'prod' }).problems).toMatchObject([
      { severity: 'error', message: expect.stringContaining('as a token or header') },
    ]);
  });

  test('a second time finds nothing new, and still names what the source needs', () => {
    const first = liftSecrets(written);
    expect(liftSecrets(first.source)).toEqual({
      ...first,
      secrets: {},
      referenced: expect.arrayContaining(first.referenced),
    });
  });
});

describe('setting keys', () => {
  test('keeps comments and other keys, and null removes', () => {
    const source = '# About\nurl: https://a.example # why\ntimeout: 5s\n';
    expect(setResourceKeys(source, { timeout: null, enabled: false, absent: null })).toBe(
      '# About\nurl: https://a.example # why\nenabled: false\n',
    );
  });

  test('long numbers in arguments keep their digits, whether set or left alone', () => {
    const source = 'steps:\n  - arguments: {id: 9007199254740993, far: 1e400}\n';
    const security = { ask: [{ arguments: { id: JSON.rawJSON('1234567890123456789') } }] };
    expect(setResourceKeys(source, { security })).toBe(
      `${source}security:\n  ask:\n    - arguments:\n        id: 1234567890123456789\n`,
    );
  });

  test('text stays text, and numbers keep their digits', () => {
    const source = setResourceKeys(
      'url: https://a.example\nauth: oauth\noauth_client_id: 12.30\n',
      {
        display_name: 'a\nenabled: false',
        ai_instructions: '{{ x }} #1',
      },
    );
    expect(specOf(connector(source))).toMatchObject({
      displayName: 'a\nenabled: false',
      aiInstructions: '{{ x }} #1',
      enabled: true,
      oauth: { clientId: '12.30' },
    });
  });

  test("an environment's override cannot hide the new value", () => {
    const source = 'url: https://a.example\nprod: {enabled: true}\ndev: {enabled: true}\n';
    const edited = connector(setResourceKeys(source, { enabled: false }, 'prod'));
    expect([specOf(edited, 'prod').enabled, specOf(edited, 'dev').enabled]).toEqual([false, true]);
  });

  test.each([
    'dev: &open {security: {access: true}}\nprod: *open',
    'x-open: &open {security: {access: true}}\nprod: {<<: *open, timeout: 5s}',
    'x-all: &all {prod: {security: {access: true}}}\n<<: *all',
  ])('an override that comes by an anchor stops the edit, and does not undo it: %j', (keys) => {
    const source = `url: https://a.example\n${keys}\n`;
    expect(() => setResourceKeys(source, { security: { access: 'false' } }, 'prod')).toThrow(
      /"security".*anchor/,
    );
    expect(specOf(connector(setResourceKeys(source, { enabled: false }, 'prod'))).enabled).toBe(
      false,
    );
  });

  test('a key that is merged in from an anchor can be replaced, and its removal is refused', () => {
    const source = 'url: https://a.example\nx-base: &base {auth: token, token: old}\n<<: *base\n';
    expect(specOf(connector(setResourceKeys(source, { token: 'new' }, 'prod'))).token).toBe('new');
    expect(() => setResourceKeys(source, { token: null }, 'prod')).toThrow(/"token".*anchor/);
  });
});
