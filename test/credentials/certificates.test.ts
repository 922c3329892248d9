import { once } from 'node:events';
import { createServer } from 'node:https';
import { text } from 'node:stream/consumers';
import type { TLSSocket } from 'node:tls';
import { sendJson } from '../../examples/loopback.ts';
import { createProject, eventually, succeeded } from '../harness/index.ts';
import { type Certified, certify } from '../servers/certificates.ts';
import { modernEra } from '../servers/modern-era.ts';
import { Toolbox } from '../servers/toolbox.ts';
import { dump } from './fixture.ts';

const authority = certify('Acme authority');
const [first, second] = ['first', 'second'].map((name) => certify(name, { issuer: authority }));
const era = modernEra(
  new Toolbox([{ name: 'whoami', handler: (_args, { headers }) => headers.peer }]),
);
const tokenClients: string[] = [];
let origin: string;

/** An MCP server and its token endpoint, which both demand a certificate. */
const server = createServer(
  { ...certify('127.0.0.1', { issuer: authority }), ca: authority.cert, requestCert: true },
  async (request, response) => {
    const peer = String((request.socket as TLSSocket).getPeerCertificate().subject.CN);
    const body = await text(request);
    if (request.url === '/token') {
      tokenClients.push(peer);
      sendJson(response, 200, { access_token: 'issued', token_type: 'Bearer' });
    } else if (request.url === '/mcp' && body) {
      request.headers.peer = peer;
      request.rawHeaders.push('peer', peer);
      await era.handle(request, response, JSON.parse(body));
    } else response.writeHead(404).end();
  },
);

beforeAll(async () => {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  origin = `https://127.0.0.1:${server.address().port}`;
});
afterAll(async () => {
  server.close();
  server.closeAllConnections();
  await era.close();
});

const file = (own?: Partial<Certified>, more = {}) =>
  JSON.stringify({
    url: `${origin}/mcp`,
    tls_ca: authority.cert,
    tls_certificate: own?.cert,
    tls_private_key: own?.key,
    ...more,
  });

test("each connector's calls and token requests carry its own certificate, whose key is sealed", async () => {
  const oauth = {
    auth: 'client_credentials',
    oauth_client_id: 'gangway',
    oauth_client_secret: 'secret',
    oauth_token_endpoint: `${origin}/token`,
  };
  const project = await createProject(
    {
      'connectors/a.yaml': file(first),
      'connectors/b.yaml': file({ ...second, key: '{{ .env.KEY }}' }, oauth),
    },
    // As a field of one line leaves it.
    { variables: { KEY: second.key.replaceAll('\n', '') } },
  );
  const ann = await project.user('ann');
  const whoami = async (slug: string) =>
    succeeded(await ann.invoke(`/mcp/${slug}/whoami`)).content[0].text;
  await eventually(async () => expect(await whoami('b')).toBe('second'));
  expect([await whoami('a'), await whoami('b')]).toEqual(['first', 'second']);
  expect(new Set(tokenClients)).toEqual(new Set(['second']));
  expect(await dump(project.stack)).not.toContain(first.key.split('\n')[1]);

  await project.deploy({ 'connectors/a.yaml': file(second) });
  await eventually(async () => expect(await whoami('a')).toBe('second'));
});

test('a probe names what is wrong, while another connector has a connection open', async () => {
  const expired = certify('old', { issuer: authority, until: '20210101000000Z' });
  const cases = {
    good: [file(first), undefined],
    none: [file(), 'wants a client certificate'],
    untrusted: [file(first, { tls_ca: undefined }), 'put that in tls_ca'],
    expired: [file(expired), 'tls_certificate expired at 2021-01-01'],
    mismatched: [file({ ...first, key: second.key }), 'does not belong to tls_certificate'],
    stranger: [file(certify('stranger')), /(refused|not accept) tls_certificate/],
    damaged: [file({ ...first, cert: first.cert.slice(0, 200) }), 'not a certificate in PEM'],
  } as const;
  const project = await createProject(
    Object.fromEntries(
      Object.entries(cases).map(([slug, [text]]) => [`connectors/${slug}.yaml`, text]),
    ),
  );
  for (const [slug, [, message]] of Object.entries(cases)) {
    const { probeConnector } = await project.graphql(
      `mutation ($project: String!) {
        probeConnector(project: $project, connector: "${slug}") { probe { diagnosis { message } } } }`,
    );
    expect([slug, probeConnector.probe.diagnosis?.message]).toEqual([
      slug,
      message && expect.stringMatching(message),
    ]);
  }
});

test('a key among the certificates, or a path, is refused', async () => {
  const saving = (own) => createProject({ 'connectors/a.yaml': file(own) });
  await expect(saving({ ...first, cert: first.cert + first.key })).rejects.toThrow(/not be sealed/);
  await expect(saving({ ...first, key: './client.key' })).rejects.toThrow(/not its path/);
});
