import { generateKeyPairSync, sign, X509Certificate } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:https';
import { getCACertificates, setDefaultCACertificates } from 'node:tls';
import { Egress, neverSent } from './index.ts';

/** A self-signed certificate of version 1 (RFC 5280, section 4.1). Node can read one, but makes none. */
function certificateFor(host: string) {
  const der = (tag: number, ...parts: Buffer[]) => {
    const body = Buffer.concat(parts);
    const { length } = body;
    const size =
      length < 128 ? [length] : length < 256 ? [0x81, length] : [0x82, length >> 8, length];
    return Buffer.concat([Buffer.from([tag, ...size]), body]);
  };
  const sequence = (...parts: Buffer[]) => der(0x30, ...parts);
  const oid = (hex: string) => der(0x06, Buffer.from(hex, 'hex'));
  const ed25519 = sequence(oid('2b6570'));
  const name = sequence(der(0x31, sequence(oid('550403'), der(0x0c, Buffer.from(host)))));
  const { publicKey, privateKey } = generateKeyPairSync('ed25519');
  const signed = sequence(
    der(0x02, Buffer.of(1)),
    ed25519,
    name,
    sequence(der(0x17, Buffer.from('200101000000Z')), der(0x18, Buffer.from('99991231235959Z'))),
    name,
    publicKey.export({ type: 'spki', format: 'der' }),
  );
  const signature = der(0x03, Buffer.of(0), sign(null, signed, privateKey));
  return {
    cert: new X509Certificate(sequence(signed, ed25519, signature)).toString(),
    key: privateKey.export({ type: 'pkcs8', format: 'pem' }),
  };
}

const certificate = certificateFor('mcp.localhost');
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
