import { Inject, Injectable, type OnModuleInit } from '@nestjs/common';
import { HttpAdapterHost } from '@nestjs/core';
import type { FastifyError, FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import { errorStatus, type JsonObject } from '#contracts';
import { type ControlPlaneSettings, publicError, SETTINGS } from '#server';
import { SignInThrottle } from '../../identity/sign-in/sign-in-throttle.ts';
import { ClientDirectory } from './client-directory.ts';
import { ClientTokens } from './client-tokens.ts';
import {
  authMethods,
  clientScope,
  grantTypes,
  OAuthError,
  oauthPaths,
  optional,
} from './protocol.ts';

const bodyLimit = 16 * 1024;
const formType = 'application/x-www-form-urlencoded';

function sendOAuthError(cause: FastifyError, request: FastifyRequest, reply: FastifyReply): void {
  const error = cause.code?.startsWith('FST_ERR_CTP')
    ? new OAuthError('invalid_request', cause.message)
    : publicError(cause, request.id);
  let status: number = errorStatus[error.code];
  let code = status >= 429 ? 'temporarily_unavailable' : 'invalid_request';
  if (error instanceof OAuthError) code = error.oauthCode;
  if (code === 'invalid_client') status = 401;
  if (status === 401 && request.headers.authorization)
    reply.header('www-authenticate', 'Basic realm="Gangway"');
  const { retryAfterSeconds } = error.details;
  if (retryAfterSeconds) reply.header('retry-after', retryAfterSeconds);
  reply.status(status).send({ error: code, error_description: error.message });
}

/** The id and the secret in an `Authorization: Basic` header (RFC 6749, section 2.3.1). */
function basicCredentials(header = ''): string[] {
  if (!/^basic /i.test(header)) return [];
  const parts = /^(.*):([^:]*)$/.exec(Buffer.from(header.slice(6), 'base64').toString()) ?? [];
  return parts.slice(1).map((part) => new URLSearchParams(`=${part}`).get('') ?? '');
}

/**
 * The endpoints that MCP clients call themselves. They speak OAuth's formats and read no cookie,
 * so any page may call them.
 */
@Injectable()
export class OAuthRoutes implements OnModuleInit {
  constructor(
    @Inject(SETTINGS) private readonly settings: ControlPlaneSettings,
    private readonly adapterHost: HttpAdapterHost,
    private readonly throttle: SignInThrottle,
    private readonly directory: ClientDirectory,
    private readonly tokens: ClientTokens,
  ) {}

  async onModuleInit(): Promise<void> {
    const root = this.adapterHost.httpAdapter.getInstance<FastifyInstance>();
    await root.register(async (fastify) => {
      fastify.addContentTypeParser(
        formType,
        { parseAs: 'string' },
        async (_request: FastifyRequest, text: string) => new URLSearchParams(text),
      );
      fastify.addHook('onRequest', async (_request, reply) => {
        reply.header('access-control-allow-origin', '*').header('cache-control', 'no-store');
      });
      const add = (method: string, url: string, handler: (request: FastifyRequest) => unknown) => {
        const options = {
          url,
          bodyLimit,
          errorHandler: sendOAuthError,
          config: { anyOrigin: true },
        };
        fastify.route({
          ...options,
          method,
          handler: async (request, reply) => {
            reply.status(url === oauthPaths.register ? 201 : 200);
            return handler(request);
          },
        });
        fastify.route({ ...options, method: 'OPTIONS', handler: answerPreflight });
      };
      add('GET', oauthPaths.metadata, () => this.metadata());
      add('POST', oauthPaths.register, async ({ ip, body }) => {
        await this.throttle.limitClients(ip, 'registrations');
        return this.directory.register(body);
      });
      add('POST', oauthPaths.token, async (request) =>
        this.tokens.grant(...(await this.authenticate(request))),
      );
      add('POST', oauthPaths.revoke, async (request) =>
        this.tokens.revoke(...(await this.authenticate(request))),
      );
    });
  }

  /** RFC 8414. */
  private metadata(): JsonObject {
    const issuer = this.settings.public_url;
    return {
      issuer,
      authorization_endpoint: issuer + oauthPaths.authorize,
      token_endpoint: issuer + oauthPaths.token,
      registration_endpoint: issuer + oauthPaths.register,
      revocation_endpoint: issuer + oauthPaths.revoke,
      scopes_supported: [clientScope],
      response_types_supported: ['code'],
      response_modes_supported: ['query'],
      grant_types_supported: grantTypes,
      token_endpoint_auth_methods_supported: authMethods,
      revocation_endpoint_auth_methods_supported: authMethods,
      code_challenge_methods_supported: ['S256'],
      client_id_metadata_document_supported: true,
      authorization_response_iss_parameter_supported: true,
    };
  }

  private async authenticate({
    headers,
    body,
  }: FastifyRequest): Promise<[clientId: string, params: URLSearchParams]> {
    if (!(body instanceof URLSearchParams))
      throw new OAuthError('invalid_request', `Send a form, with Content-Type: ${formType}.`);
    const [id = optional(body, 'client_id'), secret = optional(body, 'client_secret')] =
      basicCredentials(headers.authorization);
    if (!id) throw new OAuthError('invalid_client', 'client_id is missing.');
    await this.directory.authenticate(id, secret);
    return [id, body];
  }
}

function answerPreflight({ headers }: FastifyRequest, reply: FastifyReply): void {
  reply
    .header('access-control-allow-methods', 'GET, POST')
    .header('access-control-allow-headers', headers['access-control-request-headers'] ?? '*')
    .header('access-control-max-age', '7200')
    .status(204)
    .send();
}
