import { Inject, Injectable } from '@nestjs/common';
import {
  type ClientRequestAnswer,
  type ClientRequestView,
  GangwayError,
  hostOf,
  localClientHost,
  organisationPath,
} from '#contracts';
import { hashToken, newToken } from '#crypto';
import { type ControlPlaneSettings, SETTINGS } from '#server';
import { Authorizations } from '../../identity/clients/authorizations.ts';
import type { ClientRequest } from '../../identity/clients/client.entity.ts';
import { ClientStore } from '../../identity/clients/client.store.ts';
import { OrganisationStore } from '../../identity/organisations/organisation.store.ts';
import { ProjectStore } from '../../identity/organisations/project.store.ts';
import { Database } from '../../platform/database/database.ts';
import type { Actor } from '../../platform/permissions/actor.ts';
import { ClientDirectory, isDocumentUrl } from './client-directory.ts';
import { OfferedServers } from './offered-servers.ts';
import { OAuthError, optional, requestedAddress, required } from './protocol.ts';
import { redirectFor, withAnswer } from './redirects.ts';

function challengeOf(params: URLSearchParams): string {
  if (required(params, 'response_type') !== 'code')
    throw new OAuthError('unsupported_response_type', 'The response_type must be code.');
  const challenge = optional(params, 'code_challenge') ?? '';
  if (optional(params, 'code_challenge_method') !== 'S256' || !/^[\w-]{43}$/.test(challenge))
    throw new OAuthError('invalid_request', 'The client must use PKCE, with the method S256.');
  return challenge;
}

const spent = (): GangwayError =>
  new GangwayError(
    'not_found',
    'This request has been answered, or has expired. Start the sign-in again from your client.',
  );

/** From a client's authorization request to its person's answer. They are asked every time. */
@Injectable()
export class ClientRequests {
  constructor(
    @Inject(SETTINGS) private readonly settings: ControlPlaneSettings,
    private readonly database: Database,
    private readonly organisations: OrganisationStore,
    private readonly projects: ProjectStore,
    private readonly store: ClientStore,
    private readonly directory: ClientDirectory,
    private readonly servers: OfferedServers,
    private readonly authorizations: Authorizations,
  ) {}

  /** Gives where to send the browser. */
  async open(params: URLSearchParams): Promise<string> {
    const { public_url: iss, runtime_url: runtimeUrl } = this.settings;
    const clientId = required(params, 'client_id');
    const [redirectUri, state] = [optional(params, 'redirect_uri'), optional(params, 'state')];
    const redirect = isDocumentUrl(clientId)
      ? undefined
      : redirectFor((await this.directory.registered(clientId)).redirectUris, redirectUri);
    try {
      const challenge = challengeOf(params);
      const address = requestedAddress(params, runtimeUrl);
      const id = await this.store.addRequest({ clientId, redirectUri, state, challenge, address });
      return `${iss}${address.org ? organisationPath(address.org) : ''}/authorize/${id}`;
    } catch (error) {
      // Anyone can register a site, so an error that went there unasked would be an open redirect.
      if (!(error instanceof OAuthError) || !redirect || hostOf(redirect) !== localClientHost)
        throw error;
      const answer = { error: error.oauthCode, error_description: error.message };
      return withAnswer(redirect, { ...answer, state, iss });
    }
  }

  async view(actor: Actor, userId: string, id: string): Promise<ClientRequestView> {
    return this.viewOf(actor, userId, await this.find(id));
  }

  /** Gives the client's address, with a code or a refusal. */
  async answer(
    actor: Actor,
    userId: string,
    id: string,
    allow: ClientRequestAnswer['allow'],
  ): Promise<string> {
    const { orgId } = actor;
    const request = await this.find(id);
    const { client, redirectUri, servers } = await this.viewOf(actor, userId, request);
    if (allow && !servers.some((one) => one.project === allow.project && one.name === allow.name)) {
      throw new GangwayError(
        'forbidden',
        'You cannot let this client use that server. Reload the page to see why.',
      );
    }
    const code = newToken();
    await this.database.transaction(async () => {
      if (!(await this.store.spendRequest(id))) throw spent();
      if (!allow) return;
      const project = await this.projects.bySlug(orgId, allow.project);
      await this.authorizations.add(actor, {
        ...{ orgId, projectId: project.id, server: allow.name, memberId: actor.member!.id, userId },
        ...{ clientId: client.id, clientName: client.name, clientHost: client.host, redirectUri },
        ...{ challenge: request.challenge, codeHash: hashToken(code), salt: newToken() },
      });
    });
    return withAnswer(new URL(redirectUri), {
      ...(allow ? { code } : { error: 'access_denied' }),
      state: request.state,
      iss: this.settings.public_url,
    });
  }

  private async find(id: string): Promise<ClientRequest> {
    const request = await this.store.request(id);
    if (!request) throw spent();
    return request;
  }

  private async viewOf(
    { orgId }: Actor,
    userId: string,
    { clientId: id, redirectUri, address }: ClientRequest,
  ): Promise<ClientRequestView> {
    const published = isDocumentUrl(id);
    const { name, redirectUris } = published
      ? await this.directory.published(id, (await this.organisations.get(orgId)).slug)
      : await this.directory.registered(id);
    const redirect = redirectFor(redirectUris, redirectUri);
    const client = { id, name, host: hostOf(published ? new URL(id) : redirect) };
    const permitted = await this.authorizations.permits(orgId, client);
    const servers = permitted ? await this.servers.at(address, { orgId, userId }, client) : [];
    return { client, published, redirectUri: redirect.href, permitted, servers };
  }
}
