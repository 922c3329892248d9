import { randomUUID } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import { Inject, Injectable } from '@nestjs/common';
import { authOf, GangwayError, hasDocument, type UserAttributes } from '#contracts';
import {
  discover,
  type Discovered,
  discoverForApi,
  type OAuthProvider,
  register,
  sameIssuer,
} from '#mcp/oauth';
import { type ControlPlaneSettings, Lifecycle, SETTINGS } from '#server';
import { ClaimStore } from '../../platform/claims/claim.store.ts';
import { Database } from '../../platform/database/database.ts';
import { Vault } from '../../platform/keys/vault.ts';
import { Projects } from '../../projects/resources/projects.ts';
import { ApiDocuments } from '../documents/api-documents.ts';
import { fixedHeaders } from '../targets/headers.ts';
import { type Target, targetById, urlOf } from '../targets/target.ts';
import { type Binding, bindingChanged, bindingOf, isBound, knownBindingOf } from './binding.ts';
import { GrantStore } from './grant.store.ts';
import { clientSecretField, type RegistrationEntity } from './registration.entity.ts';
import { RegistrationStore } from './registration.store.ts';
import { hasPassed } from './schedule.ts';
import { TokenEndpoints } from './token-endpoints.ts';

export const callbackPath = '/connectors/oauth/callback';
export const clientDocumentsPath = '/connectors/oauth/clients';

const claimMs = 20_000;

type Client = Pick<RegistrationEntity, 'source' | 'clientId'> & Partial<RegistrationEntity>;

function isSameServer(a: OAuthProvider, b: OAuthProvider): boolean {
  return sameIssuer(a.issuer, b.issuer) && a.tokenEndpoint === b.tokenEndpoint;
}

/**
 * Gives each connector its own client. With one client for all, a provider that keeps a single
 * grant for each person and client would let their second project disconnect their first.
 */
@Injectable()
export class Registrations {
  readonly redirectUri: string;

  constructor(
    @Inject(SETTINGS) private readonly settings: ControlPlaneSettings,
    private readonly database: Database,
    private readonly claims: ClaimStore,
    private readonly lifecycle: Lifecycle,
    private readonly vault: Vault,
    private readonly projects: Projects,
    private readonly store: RegistrationStore,
    private readonly grants: GrantStore,
    private readonly endpoints: TokenEndpoints,
    private readonly documents: ApiDocuments,
  ) {
    this.redirectUri = settings.public_url + callbackPath;
  }

  /** The registration with this id, if it still serves the connector as it is now. */
  async bound(target: Target, id: string): Promise<RegistrationEntity | undefined> {
    const [registration] = await this.store.byIds([id]);
    return registration && isBound(registration, bindingOf(target)) ? registration : undefined;
  }

  /** Discovers the provider afresh, and gives the client to use there, registering one if need be. */
  async ensure(target: Target, user?: UserAttributes): Promise<RegistrationEntity> {
    const { project, connector } = target;
    const { metOutage, ...found } = await this.discover(target, user);
    const provider = metOutage ? await this.knownIfOther(target, found) : found;
    const claim = { key: `register:${connector.id}`, orgId: project.orgId, ms: claimMs };
    const giveUpAt = Date.now() + claimMs;
    do {
      const registration =
        (await this.reuse(target, provider)) ??
        (await this.claims.hold(
          claim,
          async () => (await this.reuse(target, provider)) ?? this.replace(target, provider),
        ));
      if (registration) return registration;
    } while (Date.now() < giveUpAt && (await this.lifecycle.pause(100)));
    throw new GangwayError('unavailable', 'This connector is still being registered. Try again.');
  }

  private async discover(target: Target, user?: UserAttributes): Promise<Discovered> {
    const { project, connector } = target;
    const { oauth } = connector.spec;
    const http = this.endpoints.http(target);
    const request = { url: urlOf(target), headers: fixedHeaders(project, connector, user), oauth };
    if (!hasDocument(connector.spec)) return discover(http, request);
    return discoverForApi(http, request, await this.documents.oauth(target));
  }

  private async current(target: Target): Promise<RegistrationEntity | undefined> {
    const [current] = await this.store.current([target.connector.id]);
    return current && isBound(current, bindingOf(target)) ? current : undefined;
  }

  /** Discovery during an outage may find the wrong provider, and acting on that would end every grant. */
  private async knownIfOther(target: Target, found: OAuthProvider): Promise<OAuthProvider> {
    const known = (await this.current(target))?.provider ?? found;
    return isSameServer(known, found) && known.resource === found.resource ? found : known;
  }

  private async reuse(
    target: Target,
    found: OAuthProvider,
  ): Promise<RegistrationEntity | undefined> {
    const current = await this.current(target);
    const fits =
      current &&
      isSameServer(current.provider, found) &&
      current.redirectUri === this.redirectUri &&
      !hasPassed(current.secretExpiresAt) &&
      (current.source !== 'document' || this.mayUseDocument(target, found));
    if (!fits) return undefined;
    // Stored tokens go to the revocation endpoint too, so later metadata cannot move it.
    const revocationEndpoint = current.provider.revocationEndpoint ?? found.revocationEndpoint;
    const provider = { ...found, revocationEndpoint };
    await this.store.update(current.id, { provider });
    return { ...current, provider };
  }

  private async replace(target: Target, provider: OAuthProvider): Promise<RegistrationEntity> {
    const { project, connector } = target;
    const binding = bindingOf(target);
    const earlier = await this.store.ofConnector(connector.id);
    checkPin(target, binding, provider, earlier);

    const row = { id: randomUUID(), orgId: project.orgId };
    const client = await this.clientAt(target, provider, row);
    const outdated = earlier.filter(
      (one) =>
        one.status !== 'ended' && !(isBound(one, binding) && isSameServer(one.provider, provider)),
    );
    return this.database.transaction(async () => {
      await this.checkUnedited(target);
      await this.store.reset(connector.id);
      await this.grants.endRegistrations(
        project,
        outdated.map(({ id }) => id),
      );
      return this.store.add({
        ...row,
        ...client,
        connectorId: connector.id,
        status: 'current',
        auth: binding.auth,
        urlHash: binding.urlHash,
        provider,
        redirectUri: this.redirectUri,
        pinned: client.source === 'configured',
      });
    });
  }

  /** Discovery can be slow, and its result must not end the grants of settings that came meanwhile. */
  private async checkUnedited(target: Target): Promise<void> {
    const { project, connector } = target;
    await this.store.holdOffEdits(project.id);
    const now = targetById(await this.projects.state(project), connector.id);
    if (!now || !isDeepStrictEqual(knownBindingOf(now), bindingOf(target))) throw bindingChanged();
  }

  /** In the order that MCP gives: pre-registered, metadata document, dynamic registration. */
  private async clientAt(
    target: Target,
    provider: OAuthProvider,
    row: { id: string; orgId: string },
  ): Promise<Client> {
    const { clientId, auth } = bindingOf(target);
    if (clientId) return { source: 'configured', clientId };
    if (!authOf({ auth }).needsConsent) {
      throw new GangwayError('config_error', `auth: ${auth} needs oauth_client_id.`);
    }
    if (this.mayUseDocument(target, provider)) {
      const url = `${this.settings.public_url}${clientDocumentsPath}/${target.connector.id}`;
      return { source: 'document', clientId: url };
    }
    const client = await register(this.endpoints.http(target), provider, this.redirectUri);
    return {
      source: 'dynamic',
      clientId: client.id,
      secret: client.secret ? this.vault.seal(clientSecretField, row, client.secret) : null,
      secretExpiresAt: client.secretExpiresAt,
      authMethod: client.method,
    };
  }

  private mayUseDocument({ connector }: Target, provider: OAuthProvider): boolean {
    return (
      provider.acceptsMetadataDocuments &&
      connector.spec.oauth.registration === 'auto' &&
      this.redirectUri.startsWith('https:')
    );
  }
}

/** The server chooses what discovery finds, and must not be able to choose who gets the secret. */
function checkPin(
  { connector }: Target,
  binding: Binding,
  provider: OAuthProvider,
  earlier: RegistrationEntity[],
): void {
  const { clientSecret, privateKey } = connector.spec.oauth;
  const pin = earlier.find((one) => one.pinned && one.clientId === binding.clientId)?.provider;
  if (!(clientSecret ?? privateKey) || !pin || pin.tokenEndpoint === provider.tokenEndpoint) return;
  if (binding.tokenEndpoint || (binding.issuer && !sameIssuer(binding.issuer, pin.issuer))) return;
  throw new GangwayError(
    'config_error',
    `This connector's client belongs to ${new URL(pin.tokenEndpoint).host}, but the server now ` +
      `names a token endpoint at ${new URL(provider.tokenEndpoint).host}, so its secret was not sent. ` +
      "If the move is real, an admin can reset the connector's registration.",
  );
}
