import { createPrivateKey, hash, type KeyObject, randomUUID, X509Certificate } from 'node:crypto';
import { selectClientAuthMethod } from '@modelcontextprotocol/client';
import { SignJWT } from 'jose';
import { GangwayError, type TokenAuthMethod } from '#contracts';
import type { OAuthProvider } from './discovery.ts';
import { presetFor } from './presets.ts';

export interface OAuthClient {
  id: string;
  secret?: string;
  /** PEM, with or without its certificate. */
  privateKey?: string;
  method: TokenAuthMethod;
}

export interface Credentials {
  headers: Record<string, string>;
  params: Record<string, string>;
}

/** By the key's curve, or else by its type. */
const signingAlgorithms: Record<string, string | undefined> = {
  rsa: 'RS256',
  ed25519: 'EdDSA',
  prime256v1: 'ES256',
  secp384r1: 'ES384',
  secp521r1: 'ES512',
};

/** The method to try first for a client whose registration named none. */
export function chooseAuthMethod(
  provider: OAuthProvider,
  { id, secret, privateKey }: Omit<OAuthClient, 'method'>,
): TokenAuthMethod {
  if (privateKey) return 'private_key_jwt';
  if (!secret) return 'none';
  const preset = presetFor(provider.issuer).tokenAuthMethod;
  const client = { client_id: id, client_secret: secret };
  return preset ?? selectClientAuthMethod(client, provider.authMethods);
}

/** Providers list methods that they refuse, so a client with a secret has a second one to try. */
export function otherAuthMethod({ secret, method }: OAuthClient): TokenAuthMethod | undefined {
  if (!secret || method === 'private_key_jwt') return undefined;
  return method === 'client_secret_post' ? 'client_secret_basic' : 'client_secret_post';
}

function signingKey(pem = ''): { key: KeyObject; alg: string } {
  const unusable = 'oauth_private_key must be an RSA, EC or Ed25519 private key in PEM form.';
  let key: KeyObject;
  try {
    key = createPrivateKey(pem);
  } catch {
    throw new GangwayError('config_error', unusable);
  }
  const alg = signingAlgorithms[key.asymmetricKeyDetails?.namedCurve ?? key.asymmetricKeyType!];
  if (!alg) throw new GangwayError('config_error', unusable);
  return { key, alg };
}

/** RFC 7515, section 4.1.8, for the key's certificate if the PEM text holds that too. */
function thumbprint(pem: string, key: KeyObject): string | undefined {
  const blocks = pem.match(/-----BEGIN CERTIFICATE-----[^-]+-----END CERTIFICATE-----/g);
  if (!blocks) return undefined;
  try {
    const all = blocks.map((block) => new X509Certificate(block));
    return hash('sha256', all.find((one) => one.checkPrivateKey(key))!.raw, 'base64url');
  } catch {
    throw new GangwayError(
      'config_error',
      'The certificate in oauth_private_key is damaged, or is for another key.',
    );
  }
}

/** RFC 7523, section 2.2. The audience is the provider alone, so no other server can replay it. */
function assertion({ id, privateKey = '' }: OAuthClient, provider: OAuthProvider): Promise<string> {
  const { key, alg } = signingKey(privateKey);
  const certificate = thumbprint(privateKey, key);
  const { certificateAssertion } = presetFor(provider.issuer);
  if (certificateAssertion && (!certificate || alg !== 'RS256')) {
    throw new GangwayError(
      'config_error',
      'This provider knows a key by its certificate. Put an RSA key and then its certificate in oauth_private_key, both in PEM form.',
    );
  }
  const jwt = new SignJWT({ iss: id, sub: id, jti: randomUUID() })
    .setIssuedAt()
    .setExpirationTime('2m');
  if (!certificateAssertion) {
    return jwt
      .setAudience(provider.issuer)
      .setProtectedHeader({ alg, 'x5t#S256': certificate })
      .sign(key);
  }
  return jwt
    .setAudience(provider.tokenEndpoint)
    .setNotBefore('0s')
    .setProtectedHeader({ alg: 'PS256', typ: 'JWT', 'x5t#S256': certificate })
    .sign(key);
}

/** Exactly one method for each request: several providers refuse two. */
export async function authenticate(
  client: OAuthClient,
  provider: OAuthProvider,
): Promise<Credentials> {
  const { id, secret = '' } = client;
  switch (client.method) {
    case 'none':
      return { headers: {}, params: { client_id: id } };
    case 'client_secret_post':
      return { headers: {}, params: { client_id: id, client_secret: secret } };
    case 'client_secret_basic': {
      // RFC 6749, section 2.3.1.
      const login = btoa(`${encodeURIComponent(id)}:${encodeURIComponent(secret)}`);
      return { headers: { authorization: `Basic ${login}` }, params: {} };
    }
    case 'private_key_jwt':
      return {
        headers: {},
        params: {
          client_id: id,
          client_assertion_type: 'urn:ietf:params:oauth:client-assertion-type:jwt-bearer',
          client_assertion: await assertion(client, provider),
        },
      };
  }
}
