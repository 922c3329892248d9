import { once } from 'node:events';
import { createServer } from 'node:https';
import { getCACertificates, setDefaultCACertificates } from 'node:tls';
import { certify } from '../../../test/servers/certificates.ts';
import { Egress, neverSent } from './index.ts';

const certificate = certify('mcp.localhost');
const usualAuthorities = getCACertificates();
const server = createServer(certificate, (request, response) => request.pipe(response));
let egress: Egress;
let port: number;

beforeAll(async () => {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  port = server.address().port;
});
beforeEach(() => {
  const settings = {
    allowed_hosts: [],
    allow_private_addresses: true,
    allowed_private_hosts: [],
    max_response_bytes: 10_000,
  };
  egress = new Egress(settings, { resolver: async () => ['127.0.0.1'] });
});
afterEach(async () => {
  setDefaultCACertificates(usualAuthorities);
  await egress.close();
});
afterAll(() => server.close());

const post = (host: string) =>
  egress
    .for({ orgSlug: 'acme', purpose: 'mcp' })
    .request(`https://${host}:${port}`, { method: 'POST', body: 'over TLS' });

test('a request to a server with a trusted certificate for its name succeeds', async () => {
  setDefaultCACertificates([certificate.cert]);
  expect(await (await post('mcp.localhost')).text()).toBe('over TLS');
});

test('a certificate for another name is refused before anything is sent', async () => {
  setDefaultCACertificates([certificate.cert]);
  const error = await post('other.localhost').catch((error) => error);
  expect([error.message, neverSent(error)]).toEqual([expect.stringContaining('ALTNAME'), true]);
});

test('a certificate that nobody vouches for is refused', async () => {
  await expect(post('mcp.localhost')).rejects.toThrow(/SELF_SIGNED/);
});
