import { generateKeyPairSync, type KeyObject, sign, X509Certificate } from 'node:crypto';

export interface Certified {
  name: string;
  cert: string;
  key: string;
}

function der(tag: number, ...parts: Buffer[]) {
  const body = Buffer.concat(parts);
  const { length } = body;
  const size =
    length < 128 ? [length] : length < 256 ? [0x81, length] : [0x82, length >> 8, length];
  return Buffer.concat([Buffer.from([tag, ...size]), body]);
}

const sequence = (...parts: Buffer[]) => der(0x30, ...parts);
const oid = (hex: string) => der(0x06, Buffer.from(hex, 'hex'));
const ed25519 = sequence(oid('2b6570'));
const commonName = (name: string) =>
  sequence(der(0x31, sequence(oid('550403'), der(0x0c, Buffer.from(name)))));
const loopbackAddress = der(
  0xa3,
  sequence(sequence(oid('551d11'), der(0x04, sequence(der(0x87, Buffer.of(127, 0, 0, 1)))))),
);

/**
 * Node can read a certificate (RFC 5280, section 4.1), but makes none. Without an issuer it is
 * self-signed and of version 1, which OpenSSL takes for an authority.
 */
export function certify(
  name: string,
  { issuer, until = '99991231235959Z' }: { issuer?: Certified; until?: string } = {},
): Certified {
  const { publicKey, privateKey } = generateKeyPairSync('ed25519');
  const forAddress = name === '127.0.0.1';
  const signed = sequence(
    ...(forAddress ? [der(0xa0, der(0x02, Buffer.of(2)))] : []),
    der(0x02, Buffer.of(1)),
    ed25519,
    commonName(issuer?.name ?? name),
    sequence(der(0x17, Buffer.from('200101000000Z')), der(0x18, Buffer.from(until))),
    commonName(name),
    publicKey.export({ type: 'spki', format: 'der' }),
    ...(forAddress ? [loopbackAddress] : []),
  );
  const signer: string | KeyObject = issuer?.key ?? privateKey;
  const signature = der(0x03, Buffer.of(0), sign(null, signed, signer));
  return {
    name,
    cert: new X509Certificate(sequence(signed, ed25519, signature)).toString(),
    key: String(privateKey.export({ type: 'pkcs8', format: 'pem' })),
  };
}
