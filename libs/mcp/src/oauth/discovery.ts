import { buildDiscoveryUrls, checkResourceAllowed } from '@modelcontextprotocol/client';
import { type DescribedOAuth, GangwayError, type JsonObject, type OAuthSpec } from '#contracts';
import type { EgressClient } from '#egress';
import { MetadataSearch } from './metadata-search.ts';
import { listOf, printable, scopesOf, textOf } from './reply.ts';

/** What discovery learnt of an MCP server's authorization. Plain JSON, and no secret. */
export interface OAuthProvider {
  /** As its metadata spells it, which is what `iss` is compared with. */
  issuer: string;
  /** Absent where only `client_credentials` is offered. */
  authorizationEndpoint?: string;
  tokenEndpoint: string;
  registrationEndpoint?: string;
  revocationEndpoint?: string;
  userinfoEndpoint?: string;
  authMethods: string[];
  pkceMethods: string[];
  /** Whether it promises `iss` on every callback (RFC 9207). */
  sendsIssuer: boolean;
  acceptsMetadataDocuments: boolean;
  offersOfflineAccess: boolean;
  /** Whether it speaks OpenID Connect. */
  isOpenId?: boolean;
  /** Byte for byte as the server published it: providers compare it exactly. */
  resource: string;
  /** The challenge's scopes, else those of the resource metadata. */
  scopes: string[];
}

export interface Discovered extends OAuthProvider {
  /** A place that would have been believed first was down, and might have said otherwise. */
  metOutage: boolean;
}

export interface DiscoveryRequest {
  url: string;
  /** The connector's own headers. They go to its origin alone. */
  headers: Record<string, string>;
  oauth: Pick<OAuthSpec, 'issuer' | 'authorizationEndpoint' | 'tokenEndpoint' | 'resource'>;
}

const maxAuthorizationServers = 5;

/** Only a trailing slash is forgiven. */
export function sameIssuer(a: string, b: string): boolean {
  return a.replace(/\/$/, '') === b.replace(/\/$/, '');
}

/** RFC 9728, section 3.1. */
function resourceMetadataUrls({ origin, pathname }: URL): string[] {
  const root = `${origin}/.well-known/oauth-protected-resource`;
  return [root + pathname.replace(/\/$/, ''), root + pathname.replace(/^\/$/, ''), root];
}

/** The resource to ask tokens for. A token for another is one that this server could replay there. */
function resourceOf({ url, oauth }: DiscoveryRequest, resource?: string): string {
  const covers =
    resource &&
    URL.canParse(resource) &&
    checkResourceAllowed({ requestedResource: url, configuredResource: resource });
  if (covers) return resource;
  // A query may hold a key, which is not the authorization server's business.
  if (!resource || oauth.resource !== undefined) return url.split(/[?#]/)[0]!;
  throw new GangwayError(
    'config_error',
    `The OAuth metadata of ${new URL(url).host} describes another resource. Check the connector's ` +
      `url. If tokens for that resource are right for it, add: oauth_resource: ${JSON.stringify(printable(resource))}`,
  );
}

/**
 * Where to look for the metadata. A configured issuer on another origin is asked before those that
 * the server names, since their documents could claim its name beside their own token endpoint.
 */
function issuersToTry(advertised: string[], configured?: string): string[] {
  if (!configured) return advertised;
  const origin = URL.parse(configured)?.origin;
  const near = advertised.filter((issuer) => URL.parse(issuer)?.origin === origin);
  return [...new Set([...near, configured, ...advertised])];
}

async function findServerMetadata(
  search: MetadataSearch,
  advertised: string[],
  configured?: string,
): Promise<JsonObject> {
  let mismatch: GangwayError | undefined;
  for (const location of issuersToTry(advertised, configured)) {
    if (!URL.parse(location)?.protocol.match(/^https?:$/)) continue;
    const urls = buildDiscoveryUrls(location).map(({ url }) => url.href);
    const metadata = await search.first(urls, 'token_endpoint');
    if (!metadata) continue;
    const issuer = textOf(metadata.issuer) ?? location;
    if (sameIssuer(issuer, configured ?? location)) return { ...metadata, issuer };
    mismatch ??= new GangwayError(
      'config_error',
      `The authorization server at ${printable(location)} gives another issuer than expected. ` +
        `If you trust it, add to the connector: oauth_issuer: ${JSON.stringify(printable(issuer))}`,
    );
  }
  throw mismatch ?? search.nothingFound();
}

function manualMetadata({ oauth }: DiscoveryRequest): JsonObject | undefined {
  if (!oauth.tokenEndpoint) return undefined;
  return {
    issuer: oauth.issuer ?? new URL(oauth.authorizationEndpoint ?? oauth.tokenEndpoint).origin,
    token_endpoint: oauth.tokenEndpoint,
  };
}

/**
 * Follows an MCP server to its authorization server. Every URL on the way is the remote side's
 * choice, so each is checked against the egress policy, and no credential is sent to any of them.
 */
export async function discover(http: EgressClient, request: DiscoveryRequest): Promise<Discovered> {
  const { headers, oauth } = request;
  const server = new URL(request.url);
  const search = new MetadataSearch(http);

  const challenge = await search.challenge(request.url, headers);
  const described = await search.first(
    [challenge.resourceMetadata ?? [], resourceMetadataUrls(server)].flat(),
    'resource',
    (url) => (new URL(url).origin === server.origin ? headers : {}),
  );
  const resource = resourceOf(request, textOf(described?.resource));

  const named = listOf(described?.authorization_servers).slice(0, maxAuthorizationServers);
  const metadata =
    manualMetadata(request) ??
    (await findServerMetadata(search, named.length ? named : [server.origin], oauth.issuer));

  const scopes = challenge.scopes.length ? challenge.scopes : scopesOf(described?.scopes_supported);
  const provider = await providerOf(http, request, metadata, { resource, scopes });
  return { ...provider, metOutage: search.metOutage };
}

/**
 * As `discover`, for a REST API, which is sent no MCP request. The connector's keys come first, then
 * its OpenAPI document, and then the metadata at the API's own origin.
 */
export async function discoverForApi(
  http: EgressClient,
  request: DiscoveryRequest,
  described: DescribedOAuth = { scopes: [] },
): Promise<Discovered> {
  const { url, oauth } = request;
  const search = new MetadataSearch(http);
  const { authorizationEndpoint, tokenEndpoint, metadataUrl, scopes } = described;
  let metadata = manualMetadata(request);
  if (metadata) metadata.authorization_endpoint = authorizationEndpoint;
  else if (oauth.issuer) metadata = await findServerMetadata(search, [], oauth.issuer);
  else if (tokenEndpoint) {
    metadata = {
      issuer: new URL(authorizationEndpoint ?? tokenEndpoint).origin,
      authorization_endpoint: authorizationEndpoint,
      token_endpoint: tokenEndpoint,
    };
  } else if (metadataUrl) {
    metadata = await search.first([metadataUrl], 'token_endpoint');
    if (!metadata) throw search.nothingFound();
    metadata.issuer = textOf(metadata.issuer) ?? new URL(metadataUrl).origin;
  } else metadata = await findServerMetadata(search, [new URL(url).origin]);
  // Such a provider seldom knows resource indicators, and some refuse one.
  const provider = await providerOf(http, request, metadata, { resource: '', scopes });
  return { ...provider, metOutage: search.metOutage };
}

async function providerOf(
  http: EgressClient,
  { oauth }: DiscoveryRequest,
  metadata: JsonObject,
  terms: Pick<OAuthProvider, 'resource' | 'scopes'>,
): Promise<OAuthProvider> {
  const provider: OAuthProvider = {
    issuer: String(metadata.issuer),
    authorizationEndpoint: oauth.authorizationEndpoint ?? textOf(metadata.authorization_endpoint),
    tokenEndpoint: String(metadata.token_endpoint),
    registrationEndpoint: textOf(metadata.registration_endpoint),
    revocationEndpoint: textOf(metadata.revocation_endpoint),
    userinfoEndpoint: textOf(metadata.userinfo_endpoint),
    authMethods: listOf(metadata.token_endpoint_auth_methods_supported),
    pkceMethods: listOf(metadata.code_challenge_methods_supported),
    sendsIssuer: metadata.authorization_response_iss_parameter_supported === true,
    acceptsMetadataDocuments: metadata.client_id_metadata_document_supported === true,
    offersOfflineAccess: listOf(metadata.scopes_supported).includes('offline_access'),
    isOpenId: listOf(metadata.scopes_supported).includes('openid'),
    ...terms,
  };
  await http.check(provider.tokenEndpoint);
  if (provider.authorizationEndpoint) await http.check(provider.authorizationEndpoint);
  return provider;
}
