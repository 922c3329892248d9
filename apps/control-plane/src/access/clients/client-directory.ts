import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { z } from 'zod';
import type { JsonObject } from '#contracts';
import { hashToken, newToken } from '#crypto';
import { Egress } from '#egress';
import { sameSecret } from '#server';
import { ClientStore } from '../../identity/clients/client.store.ts';
import { authMethods, clientScope, grantTypes, OAuthError } from './protocol.ts';
import { isRedirectable } from './redirects.ts';

interface ClientMetadata {
  name: string;
  redirectUris: string[];
}

const maxDocumentBytes = 16 * 1024;
const maxRedirects = 20;
const fetchMs = 5000;

/** One short line, without the characters that could hide or reorder the text around it. */
const clientName = z
  .string()
  .transform((name) =>
    name
      .replace(/(?!\s)\p{C}/gu, '')
      .replace(/\s+/g, ' ')
      .trim(),
  )
  .transform((name) => [...name].slice(0, 60).join(''))
  .pipe(z.string().min(1))
  .catch('Unnamed client');

/** All else is ignored, such as grants and scopes that Gangway does not have. */
const metadata = z.object({
  client_id: z.string().optional().catch(undefined),
  client_name: clientName,
  redirect_uris: z.array(z.string()).catch([]),
  token_endpoint_auth_method: z.string().optional().catch(undefined),
  token_endpoint_auth_methods_supported: z.array(z.string()).catch([]),
});

/** Whether a client's id is the URL of its metadata document. Egress decides about plain http. */
export function isDocumentUrl(clientId: string): boolean {
  const url = clientId.length <= 500 && /^https?:\/\/[^#]+$/.test(clientId) && URL.parse(clientId);
  return !!url && url.href === clientId && url.pathname !== '/' && !url.username && !url.password;
}

const unknownClient = (): OAuthError =>
  new OAuthError(
    'invalid_client',
    'This client is not registered, or no longer is. Remove the server from the client, and add it again.',
  );

/** Who clients are: by registration (RFC 7591), or by a metadata document at their id. */
@Injectable()
export class ClientDirectory {
  private readonly documents = new LRUCache<string, ClientMetadata>({ max: 500, ttl: 300_000 });

  constructor(
    private readonly store: ClientStore,
    private readonly egress: Egress,
  ) {}

  async register(body: unknown): Promise<JsonObject> {
    const { data } = metadata.safeParse(body);
    if (!data) throw new OAuthError('invalid_client_metadata', 'Send a JSON object.');
    const { client_name: name, redirect_uris: redirectUris } = data;
    const { length } = redirectUris;
    if (length === 0 || length > maxRedirects || !redirectUris.every(isRedirectable)) {
      throw new OAuthError(
        'invalid_redirect_uri',
        `redirect_uris must hold 1 to ${maxRedirects} addresses without a fragment: https, http on loopback, or the scheme of an app.`,
      );
    }
    const method = authMethods.find((one) => one === data.token_endpoint_auth_method) ?? 'none';
    const secret = method === 'none' ? undefined : newToken();
    const secretHash = secret ? hashToken(secret) : null;
    return {
      client_id: await this.store.register({ name, redirectUris, secretHash }),
      client_id_issued_at: Math.floor(Date.now() / 1000),
      ...(secret && { client_secret: secret, client_secret_expires_at: 0 }),
      client_name: name,
      redirect_uris: redirectUris,
      token_endpoint_auth_method: method,
      grant_types: grantTypes,
      response_types: ['code'],
      scope: clientScope,
    };
  }

  async registered(clientId: string): Promise<ClientMetadata> {
    const registration = await this.store.registration(clientId);
    if (!registration) throw unknownClient();
    return registration;
  }

  /** A client without a secret is only named. PKCE and its refresh token are its proof. */
  async authenticate(clientId: string, secret = ''): Promise<void> {
    if (isDocumentUrl(clientId)) return;
    const registration = await this.store.registration(clientId);
    if (!registration) throw unknownClient();
    if (registration.secretHash && !sameSecret(hashToken(secret), registration.secretHash))
      throw new OAuthError('invalid_client', 'The client secret is wrong or missing.');
  }

  /** It takes an organisation, so no stranger can have Gangway fetch a URL. */
  async published(url: string, orgSlug: string): Promise<ClientMetadata> {
    const key = `${orgSlug} ${url}`;
    let document = this.documents.get(key);
    if (!document) {
      document = await this.fetch(url, orgSlug).catch((cause: Error) => {
        const reason = cause.name === 'TimeoutError' ? 'It did not answer in time.' : cause.message;
        throw new OAuthError(
          'invalid_client',
          `The client's metadata document at ${new URL(url).host} cannot be used. ${reason}`,
        );
      });
      this.documents.set(key, document);
    }
    return document;
  }

  private async fetch(url: string, orgSlug: string): Promise<ClientMetadata> {
    const response = await this.egress.for({ orgSlug, purpose: 'sso' }).request(url, {
      headers: { accept: 'application/json' },
      maxBytes: maxDocumentBytes,
      maxRedirects: 0,
      signal: AbortSignal.timeout(fetchMs),
    });
    if (response.status !== 200) {
      response.discard();
      throw new Error(`It was answered with the status ${response.status}.`);
    }
    const text = await response.text();
    const document = await Promise.try(() => metadata.parse(JSON.parse(text))).catch(() => {
      throw new Error('It is not a JSON object.');
    });
    if (document.client_id !== url) throw new Error('Its client_id is not its own URL.');
    const { token_endpoint_auth_method: preferred = 'none' } = document;
    if (![preferred, ...document.token_endpoint_auth_methods_supported].includes('none'))
      throw new Error('It does not offer the token endpoint method "none".');
    const redirectUris = document.redirect_uris.filter(isRedirectable);
    return { name: document.client_name, redirectUris };
  }
}
