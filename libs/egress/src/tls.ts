import { createPrivateKey, type KeyObject, X509Certificate } from 'node:crypto';
import { createSecureContext, getCACertificates, type SecureContext } from 'node:tls';
import type { ConnectorTls } from '#contracts';
import { EgressError } from './errors.ts';

const pemBlock = /-----BEGIN ([A-Z ]+)-----([^-]*)-----END \1-----/g;

function unusable(message: string): EgressError {
  return new EgressError('config_error', message, { sent: false });
}

/** A field or a variable of one line loses the line breaks, or holds them as `\n`. */
function blocksOf(text: string, label: string): string[] {
  return [...text.matchAll(pemBlock)]
    .filter(([, name]) => name!.endsWith(label))
    .map(([, name, body]) => {
      const lines = body!.replace(/\\[rn]|\s/g, '').replace(/.{1,64}/g, '$&\n');
      return `-----BEGIN ${name}-----\n${lines}-----END ${name}-----\n`;
    });
}

function certificatesOf(key: string, text: string): X509Certificate[] {
  try {
    const all = blocksOf(text, 'CERTIFICATE').map((pem) => new X509Certificate(pem));
    if (all.length > 0) return all;
  } catch {
    // Refused below.
  }
  throw unusable(
    `${key} is not a certificate in PEM form. Give the file's text, from -----BEGIN CERTIFICATE-----.`,
  );
}

function privateKeyOf(text: string): KeyObject {
  try {
    return createPrivateKey(blocksOf(text, 'PRIVATE KEY')[0] ?? '');
  } catch {
    throw unusable(
      text.includes('ENCRYPTED')
        ? 'tls_private_key has a passphrase. Remove that with "openssl pkey -in key.pem".'
        : "tls_private_key is not a private key in PEM form. Give the file's text, from -----BEGIN.",
    );
  }
}

/** One connector's client certificate and authorities, checked and ready for handshakes. */
export class TlsIdentity {
  readonly context: SecureContext;
  readonly #validity?: { from: Date; to: Date };

  constructor({ certificate, privateKey, ca }: ConnectorTls) {
    const chain = certificate ? certificatesOf('tls_certificate', certificate) : [];
    const [own] = chain;
    const key = own && privateKeyOf(privateKey ?? '');
    if (own && !own.checkPrivateKey(key!)) {
      throw unusable(
        'tls_private_key does not belong to tls_certificate. Give the matching pair, with your own certificate first.',
      );
    }
    this.#validity = own && { from: own.validFromDate, to: own.validToDate };
    const authorities = ca && certificatesOf('tls_ca', ca).map(String);
    try {
      this.context = createSecureContext({
        cert: own && chain.join(''),
        key: key?.export({ type: 'pkcs8', format: 'pem' }),
        // A private server often has a public OAuth provider, so the usual authorities stay.
        ca: authorities && [...getCACertificates(), ...authorities],
      });
    } catch (error) {
      const { reason } = error as { reason?: string };
      throw unusable(`tls_certificate cannot be used (${reason}). Have another issued.`);
    }
  }

  /** Many servers only hang up on such a certificate, and an open socket would outlive it. */
  refuseIfExpired(): void {
    if (!this.#validity) return;
    const { from, to } = this.#validity;
    if (Date.now() > to.getTime())
      throw unusable(`tls_certificate expired at ${to.toISOString()}. Set a new one.`);
    if (Date.now() < from.getTime())
      throw unusable(`tls_certificate is not valid before ${from.toISOString()}.`);
  }
}

function remedyOf(code: string, presented: boolean): string | undefined {
  if (/SELF_SIGNED|UNABLE_TO_(VERIFY_LEAF|GET_ISSUER)|CERT_SIGNATURE_FAILURE/.test(code))
    return "No known authority signed the server's certificate. If a private one did, put that in tls_ca.";
  if (code === 'CERT_HAS_EXPIRED')
    return "The server's certificate, or its authority's, has expired.";
  if (/ALERT_(\w*CERTIFICATE|UNKNOWN_CA|ACCESS_DENIED)/.test(code)) {
    return presented
      ? 'The server refused tls_certificate. Check that it trusts the issuer, and that the chain is whole.'
      : 'The server wants a client certificate. Set tls_certificate and tls_private_key.';
  }
  if (presented && /^(ECONNRESET|EPIPE|UND_ERR_SOCKET)$|ALERT_HANDSHAKE_FAILURE/.test(code))
    return 'If that happens every time, the server may not accept tls_certificate.';
  return undefined;
}

/** Adds, to a failed request of a connector, what to do about the certificates. */
export function withTlsRemedy(error: unknown, tls?: ConnectorTls): unknown {
  if (!(error instanceof EgressError)) return error;
  const { code, message, sent, cause } = error;
  const remedy = remedyOf((cause as NodeJS.ErrnoException)?.code ?? '', !!tls?.certificate);
  return remedy ? new EgressError(code, `${message} ${remedy}`, { sent, cause }) : error;
}
