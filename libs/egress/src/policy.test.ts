import { Egress } from './index.ts';

// `check` dials nothing and the resolver is ours, so no case here can leave this process.
function checker(settings = {}, addresses = ['93.184.216.34'], scope = {}) {
  const defaults = {
    allowed_hosts: [],
    allow_private_addresses: false,
    allowed_private_hosts: [],
    max_response_bytes: 1000,
  };
  const egress = new Egress({ ...defaults, ...settings }, { resolver: async () => addresses });
  const client = egress.for({ orgSlug: 'acme', purpose: 'mcp', ...scope });
  return (url) =>
    client.check(url).then(
      () => 'allowed',
      (error) => `${error.code}: ${error.message}`,
    );
}

const development = { allow_private_addresses: true };

test.each(['93.184.216.34', '[2606:4700::1111]', '[64:ff9b::5db8:d822]', 'mcp.example.com'])(
  'the public host %s is allowed',
  async (host) => expect(await checker()(`https://${host}/mcp`)).toBe('allowed'),
);

test.each([
  ...['127.0.0.1', '127.1', '2130706433', '0x7f000001', '0177.0.0.1', '127.0.0.1.', '①②⑦.0.0.1'],
  ...['10.1.2.3', '172.16.0.1', '192.168.1.1', '100.64.0.1', '198.18.0.1', '192.0.0.8'],
  ...['[::1]', '[fd12::1]', '[fec0::1]', '[2001:db8::1]', '[4000::1]', '[::ffff:127.0.0.1]'],
  ...['[::7f00:1]', '[::ffff:0:a00:1]', '[64:ff9b::a00:1]', '[2002:c0a8:101::1]'],
])('the private address %s needs a setting', async (host) => {
  expect(await checker()(`https://${host}/`)).toMatch(/^config_error.*allow_private_addresses/);
  expect(await checker(development)(`https://${host}/`)).toBe('allowed');
});

test.each([
  ...['169.254.169.254', '0xa9fea9fe', '0', '224.0.0.1', '255.255.255.255', '100.100.100.200'],
  ...['168.63.129.16', '[::]', '[fe80::1]', '[ff02::1]', '[fd00:ec2::254]', '[2001::1]'],
  ...['[::ffff:169.254.169.254]', '[::a9fe:a9fe]', '[64:ff9b::a9fe:a9fe]', '[2002:a9fe:a9fe::]'],
  '[64:ff9b:1::1]',
])('no setting allows %s', async (host) => {
  const allowed_private_hosts = [{ host, port: 443, organisations: ['acme'] }];
  const check = checker({ ...development, allowed_private_hosts });
  expect(await check(`https://${host}/`)).toMatch(/no \[mcp_client\] setting allows/);
});

test('every address of a name is judged', async () => {
  const url = 'https://mcp.example.com';
  expect(await checker({}, ['93.184.216.34', '10.0.0.1'])(url)).toMatch(
    /mcp.example.com has a private/,
  );
  expect(await checker(development, ['fe80::1%eth0'])(url)).toMatch(/link-local/);
});

test('a name that does not resolve is left for the dial to judge', async () => {
  expect(await checker({}, [])('https://soon.example.com')).toBe('allowed');
});

test.each([
  ['http://mcp.example.com', /by https/],
  ['javascript:alert(1)', /javascript: URL cannot be used/],
  ['https://me:hunter2@mcp.example.com', /password(?!.*hunter2)/],
  ['mcp.example.com', /malformed/],
])('%s is refused', async (url, why) => expect(await checker()(url)).toMatch(why));

describe('allowed_hosts', () => {
  const settings = { allowed_hosts: ['MCP.linear.app', '*.example.com'] };

  test.each(['mcp.linear.app', 'mcp.linear.app.:8443', 'a.example.com', 'a.b.example.com'])(
    'covers %s',
    async (host) => expect(await checker(settings)(`https://${host}`)).toBe('allowed'),
  );

  test.each(['auth.linear.app', 'example.com', 'badexample.com', 'a.example.com.test'])(
    'leaves out %s, and the refusal names it and the setting',
    async (host) =>
      expect(await checker(settings)(`https://${host}`)).toContain(
        `${host} is not in [mcp_client] allowed_hosts`,
      ),
  );

  test('does not bind models', async () => {
    const check = checker(settings, undefined, { purpose: 'model' });
    expect(await check('https://models.test')).toBe('allowed');
  });

  test.each(['https://mcp.linear.app', '*', 'a.*.com', 'host:8443', ''])(
    'cannot hold "%s"',
    (entry) => expect(() => checker({ allowed_hosts: [entry] })).toThrow(/allowed_hosts/),
  );
});

test('allowed_private_hosts opens one host and port to the organisations that it names', async () => {
  const settings = {
    allowed_private_hosts: [{ host: 'wiki.corp', port: 8443, organisations: ['acme'] }],
  };
  const check = (orgSlug, url) => checker(settings, ['10.0.0.7'], { orgSlug })(url);
  expect(await check('acme', 'https://wiki.corp:8443/mcp')).toBe('allowed');
  expect(await check('acme', 'https://wiki.corp/mcp')).toMatch(/private/);
  expect(await check('acme', 'https://db.corp:8443/mcp')).toMatch(/private/);
  expect(await check('globex', 'https://wiki.corp:8443/mcp')).toMatch(/private/);
});
