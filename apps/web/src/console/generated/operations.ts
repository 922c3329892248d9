import type { DocumentTypeDecoration } from '@graphql-typed-document-node/core';
/** Internal type. DO NOT USE DIRECTLY. */
type Exact<T extends { [key: string]: unknown }> = { [K in keyof T]: T[K] };
/** Internal type. DO NOT USE DIRECTLY. */
export type Incremental<T> = T | { [P in keyof T]?: P extends ' $fragmentName' | '__typename' ? T[P] : never };
/** A record must match each given field, and all but `search` exactly. */
export type AuditFilter = {
  /** A member's e-mail address, an embedded user's external id, or `token NAME`. */
  actor?: string | null | undefined;
  agent?: string | null | undefined;
  /** The MCP client that the person had signed in, as `NAME (HOST)`. */
  client?: string | null | undefined;
  /** The connector's slug. */
  connector?: string | null | undefined;
  customer?: string | null | undefined;
  /** `allow`, `ask` or `deny`. */
  decision?: string | null | undefined;
  /** Whether the outcome is other than `ok`. */
  failed?: boolean | null | undefined;
  /** At or after. */
  from?: string | null | undefined;
  id?: string | null | undefined;
  /** `ok`, `tool_error`, `declined`, `cancelled`, `input_required`, or an error code. */
  outcome?: string | null | undefined;
  runId?: string | null | undefined;
  /** Free text. Each of its words must be in a name in the record, or in its arguments. */
  search?: string | null | undefined;
  /** The tool's path, the model's name, or what an admin changed. */
  target?: string | null | undefined;
  /** Before. */
  to?: string | null | undefined;
  type?: AuditType | null | undefined;
  userId?: string | null | undefined;
};

/** A tool call or its refusal, a model step, a server's prompt for a client's model, a connect or disconnect, an admin change or a sign-in, or an approver's decision. */
export type AuditType =
  | 'admin'
  | 'approval'
  | 'call'
  | 'connection'
  | 'model'
  | 'sampling';

/** The keys of a connector. An absent field is left alone, and null removes it. */
export type ConnectorInput = {
  /** Tells agents when and how to use the server. */
  aiInstructions?: string | null | undefined;
  /** The arguments of command. */
  args?: Array<string> | null | undefined;
  /** One of none, token, oauth, oauth_shared, client_credentials. */
  auth?: string | null | undefined;
  /** By tool name, such as planning. */
  categories?: unknown;
  /** Starts a stdio server, under gangway dev only. No shell reads it. */
  command?: string | null | undefined;
  /** For connecting and listing tools. A duration, such as `60s`. */
  connectTimeout?: string | null | undefined;
  /** Where command runs. Without it, in the project folder. */
  cwd?: string | null | undefined;
  /** Shown in the chat and to agents. */
  displayName?: string | null | undefined;
  /** One of mcp, openapi. */
  driver?: string | null | undefined;
  enabled?: boolean | null | undefined;
  /** The environment of command. */
  env?: unknown;
  /** Whether a newly found tool is exposed. One of allow, deny. */
  exposed?: string | null | undefined;
  /** Sent on every request. Values may read {{ .env.NAME }} and {{ .user.NAME }}. */
  headers?: unknown;
  /** Holds a stream open to hear of changed tools. */
  liveUpdates?: boolean | null | undefined;
  /** Larger results are truncated for the model. */
  maxResultBytes?: number | null | undefined;
  /** For a server without metadata. */
  oauthAuthorizationEndpoint?: string | null | undefined;
  oauthAuthorizationParams?: unknown;
  /** Of an app that you registered. Without one, Gangway registers itself where the provider allows it. */
  oauthClientId?: string | null | undefined;
  /** Sealed at once, and never returned. */
  oauthClientSecret?: string | null | undefined;
  /** Accepts metadata that names this issuer. */
  oauthIssuer?: string | null | undefined;
  /** The most that a step-up may ask for. */
  oauthMaxScopes?: Array<string> | null | undefined;
  /** A PEM key, for private_key_jwt. Sealed at once, and never returned. */
  oauthPrivateKey?: string | null | undefined;
  /** With dynamic, Gangway registers even where a client ID metadata document would do. One of auto, dynamic. */
  oauthRegistration?: string | null | undefined;
  /** Replaces the resource indicator (RFC 8707); false omits it. */
  oauthResource?: string | null | undefined;
  /** Without any, those that the server names. */
  oauthScopes?: Array<string> | null | undefined;
  /** One of none, client_secret_basic, client_secret_post, private_key_jwt. */
  oauthTokenAuthMethod?: string | null | undefined;
  /** For a server without metadata. */
  oauthTokenEndpoint?: string | null | undefined;
  /** For driver: openapi. The document's URL, or its file, from the project's folder. */
  openapi?: string | null | undefined;
  /** For driver: openapi. Operation ids, globs of them, or tags. Without it, all. */
  operations?: Array<string> | null | undefined;
  /** How often tools are listed again. A duration, such as `60s`. */
  refreshInterval?: string | null | undefined;
  /** Withholds new and changed tools and server instructions until an admin accepts them. */
  reviewChanges?: boolean | null | undefined;
  /** Lets the server prompt the model of a re-export client, at that client's cost. */
  sampling?: boolean | null | undefined;
  /** Who may use it, and for which tools. Without this block, everyone may. */
  security?: SecurityInput | null | undefined;
  /** For each tool call. Without it, the operator's default, or else 60s. A duration, such as `60s`. */
  timeout?: string | null | undefined;
  /** Trusted for this connector alone, beside the public authorities. In PEM form. */
  tlsCa?: string | null | undefined;
  /** In PEM form, followed by any intermediate certificates. */
  tlsCertificate?: string | null | undefined;
  /** The key of tls_certificate, in PEM form and without a passphrase. Sealed at once, and never returned. */
  tlsPrivateKey?: string | null | undefined;
  /** For auth: token. Sealed at once, and never returned. */
  token?: string | null | undefined;
  /** For a server that wants another than Authorization: Bearer, such as X-Api-Key. */
  tokenHeader?: string | null | undefined;
  /** Exempts it from the guard against planted instructions. */
  trust?: TrustInput | null | undefined;
  /** An MCP server's Streamable HTTP endpoint, or a REST API's base. May read {{ .env.NAME }}. */
  url?: string | null | undefined;
};

/** How a connector stands. */
export type ConnectorState =
  /** Its tools differ by user, and nobody has been listed for yet. */
  | 'awaiting_user'
  /** Its last listing worked. */
  | 'connected'
  /** It is not enabled. */
  | 'disabled'
  /** Its first listing is on the way. */
  | 'listing'
  /** Its last listing failed. The tools of an earlier one are offered. */
  | 'stale'
  /** It, its project or its organisation is suspended. */
  | 'suspended'
  /** No listing has worked, so it offers no tools. */
  | 'unavailable';

/** How an attempt to connect stands. */
export type ConsentState =
  | 'connected'
  | 'expired'
  | 'failed'
  | 'pending';

/** The same codes as over REST. */
export type ErrorCode =
  | 'approval_required'
  | 'auth_expired'
  | 'authorization_required'
  | 'budget_exceeded'
  | 'call_limit'
  | 'config_error'
  | 'conflict'
  | 'forbidden'
  | 'invalid_request'
  | 'not_found'
  | 'outcome_unknown'
  | 'rate_limited'
  | 'too_large'
  | 'too_many_tools'
  | 'tool_missing'
  | 'unauthenticated'
  | 'unavailable'
  | 'unreachable';

/** A grant whose provider is unavailable is kept, and recovers by itself. */
export type GrantState =
  | 'connected'
  | 'needs_reconnect'
  | 'provider_unavailable';

/** How `liveUpdates` stands. */
export type ListenerState =
  /** One node holds the stream, or is reconnecting it. */
  | 'listening'
  /** It is not set, or the connector is not in use. */
  | 'off'
  /** No node holds the stream yet. */
  | 'starting'
  /** There will be no stream, and a warning says why. The interval applies. */
  | 'unsupported';

/** What became of an e-mail. `sent` says that the mail server took it. */
export type MailState =
  | 'failed'
  | 'over_limit'
  | 'sending'
  | 'sent';

/** Pre-registered, a client ID metadata document, or dynamic registration. */
export type OAuthClientSource =
  | 'configured'
  | 'document'
  | 'dynamic';

/** With `not_connected` and `account` the decision stands, and holds once the account works. */
export type ObstacleKind =
  | 'account'
  | 'anonymous'
  | 'disabled'
  | 'in_review'
  | 'not_connected'
  | 'not_exposed'
  | 'not_listed'
  | 'person'
  | 'policy'
  | 'suspended'
  | 'tool_list';

/** What to set on a member. A field that is left out or null stays as it is. */
export type PersonInput = {
  /** The slugs of the projects that they were made an admin of. */
  adminOf?: Array<string> | null | undefined;
  /** Whether they may chat and call tools. */
  aiAccess?: boolean | null | undefined;
  /** Custom attributes, which policies read as `.user.NAME`. Replaces all. */
  attributes?: unknown;
  /** Replaces their assigned groups. */
  groups?: Array<string> | null | undefined;
  /** Empty text clears it. */
  name?: string | null | undefined;
  /** An admin of the organisation, and so of every project. */
  orgAdmin?: boolean | null | undefined;
};

/** Whether a member can sign in. `invited` lasts until their first sign-in. */
export type PersonStatus =
  | 'active'
  | 'invited'
  | 'suspended';

/** A stored user by `id` or `email`, or else an embedded user described by `attributes`. */
export type PolicyUserInput = {
  /** A token with no `external_user_id`. */
  anonymous?: boolean | null | undefined;
  /** What the host's token would say. */
  attributes?: unknown;
  /** The MCP client that they use: its host, or its metadata document's URL. */
  client?: string | null | undefined;
  customerId?: string | null | undefined;
  /** A member or a mock user. */
  email?: string | null | undefined;
  id?: string | null | undefined;
};

/** As `type` in a file. The kind `project`, named `gangway`, is `gangway.yaml`. */
export type ResourceKind =
  | 'agent'
  | 'connector'
  | 'flow'
  | 'function'
  | 'mcp_server'
  | 'model'
  | 'project';

/** What came of asking the provider to revoke the tokens. The grant is deleted here in any case. */
export type Revocation =
  | 'failed'
  | 'no_grant'
  | 'revoked'
  | 'unsupported';

/** A run is `waiting` while a card is open. */
export type RunStatus =
  | 'done'
  | 'failed'
  | 'running'
  | 'stopped'
  | 'waiting';

/** Who may use a resource, and which of its tools. */
export type SecurityInput = {
  /** Who may use it. Without this key, nobody may. */
  access?: string | null | undefined;
  /** For a model's writes, and its reads elsewhere, once it has read a result. The default is ask. One of ask, allow, deny. */
  afterUntrusted?: string | null | undefined;
  /** The agents that may use it. The default is all. */
  agents?: Array<string> | null | undefined;
  /** Calls that wait for approval. */
  ask?: Array<ToolRuleInput> | null | undefined;
  /** Ask for tools that their server marks destructive. By default, only a connector does. */
  askDestructive?: boolean | null | undefined;
  /** Denied tools. A match always wins. */
  exclude?: Array<ToolRuleInput> | null | undefined;
  /** With any rule here, other tools are denied. */
  include?: Array<ToolRuleInput> | null | undefined;
};

/** How a member signs in. */
export type SignInMethod =
  | 'password'
  | 'sso';

/** What spend is counted by. */
export type SpendDimension =
  | 'agent'
  | 'customer'
  | 'day'
  | 'model'
  | 'user';

/** All the settings of an OpenID Connect provider. */
export type SsoProviderInput = {
  clientId: string;
  /** Leave it out to keep the stored one, for the same issuer and client. */
  clientSecret?: string | null | undefined;
  /** A verified address in one of these gets an account at its first sign-in. Others need an invitation. */
  domains: Array<string>;
  /** The claim that lists groups, in the ID token or at UserInfo. */
  groupsClaim?: string;
  /** The issuer URL, under which `/.well-known/openid-configuration` is found. */
  issuer: string;
  /** Some providers send groups only with a `groups` scope. */
  scopes?: Array<string>;
  /** Members sign in afresh within this time, or their sessions and personal tokens lapse. From 1 to 720. */
  signInHours?: number;
};

/** A new token. It cannot outlast a token that makes it. */
export type TokenInput = {
  /** Without it a service token lasts until it is revoked, and a personal token 90 days. */
  expiresAt?: string | null | undefined;
  name: string;
  scopes: Array<TokenScope>;
};

/** What a token opens. */
export type TokenScope =
  /** This API. A personal token has its member's roles. */
  | 'admin'
  /** A runtime's chat. Personal tokens for one project only. */
  | 'chat'
  /** Calling tools and flows on a runtime. Personal tokens for one project only. */
  | 'invoke'
  /** A runtime's MCP servers. Personal tokens for one project only. */
  | 'mcp'
  /** SCIM, and nothing else. An organisation's service tokens only. */
  | 'scim'
  /** Vouching for embedded users. Service tokens only. */
  | 'tokens';

/** What became of a tool. */
export type ToolChangeKind =
  /** It was listed for the first time. */
  | 'added'
  /** Its definition changed. */
  | 'changed'
  /** It left the last listing that held it. */
  | 'missing'
  /** It was missing, and is listed again. */
  | 'returned';

/** Selects tools, for the users that its condition holds for. */
export type ToolRuleInput = {
  /** In ask: a condition on who decides. The caller never can. */
  approvers?: string | null | undefined;
  /** Covers only calls with these values. */
  arguments?: unknown;
  /** In ask: how long the call waits. The default is 15m. A duration, such as `60s`. */
  expires?: string | null | undefined;
  /** Whom the rule is for. */
  if?: string | null | undefined;
  /** Tool names or globs. One that starts with / matches the path. */
  names?: Array<string> | null | undefined;
  /** Selects by the server's readOnlyHint; absent is false. */
  readOnly?: boolean | null | undefined;
  /** In ask: false forbids "Allow for this chat" and "Always allow". */
  remember?: boolean | null | undefined;
};

/** Where a remote tool stands. */
export type ToolState =
  /** A current listing holds it. */
  | 'active'
  /** An earlier tool has the same path, so this one is not offered. */
  | 'conflict'
  /** No current listing holds it. It keeps its path, and a call gives `tool_missing`. */
  | 'missing';

/** What the guard may take on trust of a connector. */
export type TrustInput = {
  /** Its results cannot steer a model, so they are no source. */
  content?: boolean | null | undefined;
  /** A model may send it what it has read elsewhere. */
  destination?: boolean | null | undefined;
};

/** What usage is counted by. */
export type UsageDimension =
  | 'connector'
  | 'customer'
  | 'model'
  | 'tool'
  | 'user';

/** Days are in UTC. */
export type UsageInterval =
  | 'day'
  | 'hour';

/** The measure to rank by, the highest first. */
export type UsageOrder =
  | 'calls'
  | 'cost'
  | 'errors'
  | 'latency'
  | 'refusals'
  | 'tokens';

/** `ask` waits for approval. A denied tool is not offered. */
export type Verdict =
  | 'allow'
  | 'ask'
  | 'deny';

/** All the settings of a webhook. */
export type WebhookInput = {
  /** An `Authorization` header, sealed at once. Null keeps the stored one, and empty text removes it. */
  authorization?: string | null | undefined;
  /** While it is off, nothing is sent, and nothing new is kept for it. */
  enabled?: boolean;
  /** Any of audit.records, approval.wanted, grant.needs_reconnect, tools.changed, budget.low, budget.spent, run.failed. */
  events: Array<string>;
  /** A project's slug. Without one, it hears of the whole organisation. */
  project?: string | null | undefined;
  url: string;
  /** Whether audit records carry their arguments. Erasure cannot reach that copy. */
  withArguments?: boolean;
};

export type AuditEntryFragment = { id: string, at: string, type: AuditType, project: string | null, actor: string | null, customer: string | null, action: string | null, agent: string | null, door: string | null, client: string | null, connector: string | null, target: string, decision: string | null, rule: string | null, approvedBy: string | null, outcome: string, durationMs: number | null, providerModel: string | null, inputTokens: number | null, cachedInputTokens: number | null, cacheWriteTokens: number | null, cost: number | null, outputTokens: number | null, runId: string | null, requestId: string | null, detail: unknown, userId: string | null, accountId: string | null, account: string | null, hasArguments: boolean, arguments?: unknown };

export type AuditRecordsQueryVariables = Exact<{
  project: string;
  filter?: AuditFilter | null | undefined;
  after?: string | null | undefined;
  withArguments: boolean;
}>;


export type AuditRecordsQuery = { records: { nodes: Array<{ id: string, at: string, type: AuditType, project: string | null, actor: string | null, customer: string | null, action: string | null, agent: string | null, door: string | null, client: string | null, connector: string | null, target: string, decision: string | null, rule: string | null, approvedBy: string | null, outcome: string, durationMs: number | null, providerModel: string | null, inputTokens: number | null, cachedInputTokens: number | null, cacheWriteTokens: number | null, cost: number | null, outputTokens: number | null, runId: string | null, requestId: string | null, detail: unknown, userId: string | null, accountId: string | null, account: string | null, hasArguments: boolean, arguments?: unknown }>, pageInfo: { endCursor: string | null, hasNextPage: boolean } } };

export type OrganisationAuditRecordsQueryVariables = Exact<{
  filter?: AuditFilter | null | undefined;
  after?: string | null | undefined;
  withArguments: boolean;
}>;


export type OrganisationAuditRecordsQuery = { records: { nodes: Array<{ id: string, at: string, type: AuditType, project: string | null, actor: string | null, customer: string | null, action: string | null, agent: string | null, door: string | null, client: string | null, connector: string | null, target: string, decision: string | null, rule: string | null, approvedBy: string | null, outcome: string, durationMs: number | null, providerModel: string | null, inputTokens: number | null, cachedInputTokens: number | null, cacheWriteTokens: number | null, cost: number | null, outputTokens: number | null, runId: string | null, requestId: string | null, detail: unknown, userId: string | null, accountId: string | null, account: string | null, hasArguments: boolean, arguments?: unknown }>, pageInfo: { endCursor: string | null, hasNextPage: boolean } } };

export type ClientPageFragment = { nodes: Array<{ id: string, name: string, host: string, project: string, server: string, owner: string, permitted: boolean, createdAt: string, refreshedAt: string }>, pageInfo: { endCursor: string | null, hasNextPage: boolean } };

export type MyClientsQueryVariables = Exact<{
  after?: string | null | undefined;
}>;


export type MyClientsQuery = { clients: { nodes: Array<{ id: string, name: string, host: string, project: string, server: string, owner: string, permitted: boolean, createdAt: string, refreshedAt: string }>, pageInfo: { endCursor: string | null, hasNextPage: boolean } } };

export type OrganisationClientsQueryVariables = Exact<{
  person?: string | null | undefined;
  after?: string | null | undefined;
}>;


export type OrganisationClientsQuery = { clients: { nodes: Array<{ id: string, name: string, host: string, project: string, server: string, owner: string, permitted: boolean, createdAt: string, refreshedAt: string }>, pageInfo: { endCursor: string | null, hasNextPage: boolean } } };

export type AllowedClientsQueryVariables = Exact<{ [key: string]: never; }>;


export type AllowedClientsQuery = { allowedClients: Array<string> | null };

export type SetAllowedClientsMutationVariables = Exact<{
  clients?: Array<string> | string | null | undefined;
}>;


export type SetAllowedClientsMutation = { setAllowedClients: { errors: Array<{ code: ErrorCode, message: string }> } };

export type RevokeClientMutationVariables = Exact<{
  id: string;
}>;


export type RevokeClientMutation = { revokeClient: { errors: Array<{ code: ErrorCode, message: string }> } };

export type ConnectorDetailFragment = { displayName: string, toolsPath: string, url: string, command: string | null, openapi: string | null, auth: string, perUser: boolean, enabled: boolean, suspended: boolean, liveUpdates: boolean, reviewChanges: boolean, oauthRedirectUrl: string, kind: ResourceKind, name: string, file: string, version: number, updatedAt: string | null, source: string | null, keys: unknown, code: string | null, secretsSet: Array<string>, dependants: Array<string>, oauthClient: { issuer: string, clientId: string, source: OAuthClientSource, scopes: Array<string> } | null, sharedGrant: { accountId: string, name: string | null, userId: string | null, state: GrantState, account: string | null, connectedAt: string, connectedBy: string | null, connectedByRemovedUser: boolean, lapsesAt: string | null, problem: string | null, scopes: Array<string>, wantedScopes: Array<string> } | null, instructions: Array<{ hash: string, text: string, diff: string | null }>, toolCounts: { active: number, exposed: number, missing: number, conflict: number, pending: number }, status: { state: ConnectorState, listedAt: string | null, listener: ListenerState, protocolVersion: string | null, warnings: Array<string>, server: { name: string, title: string | null, version: string | null } | null, diagnosis: { code: ErrorCode, step: string, message: string } | null, notes: Array<{ tool: string | null, setAside: boolean, reason: string }> }, trust: { content: boolean | null, destination: boolean | null } | null, policyWarnings: Array<{ message: string }>, security: { access: string | null, agents: Array<string> | null, askDestructive: boolean, afterUntrusted: string | null, include: Array<{ if: string, names: Array<string> | null, readOnly: boolean | null, arguments: unknown, remember: boolean | null, approvers: string | null, expires: string | null }>, exclude: Array<{ if: string, names: Array<string> | null, readOnly: boolean | null, arguments: unknown, remember: boolean | null, approvers: string | null, expires: string | null }>, ask: Array<{ if: string, names: Array<string> | null, readOnly: boolean | null, arguments: unknown, remember: boolean | null, approvers: string | null, expires: string | null }> } | null };

export type GrantFragment = { accountId: string, name: string | null, userId: string | null, state: GrantState, account: string | null, connectedAt: string, connectedBy: string | null, connectedByRemovedUser: boolean, lapsesAt: string | null, problem: string | null, scopes: Array<string>, wantedScopes: Array<string> };

export type ToolFragment = { name: string, path: string, state: ToolState, exposed: boolean, dependants: Array<string>, conflictsWith: string | null, definition: { description: string | null, readOnly: boolean, destructive: boolean, inputSchema: unknown }, pending: Array<{ hash: string, diff: string }> };

export type ConnectorsQueryVariables = Exact<{
  project: string;
  after?: string | null | undefined;
}>;


export type ConnectorsQuery = { connectors: { nodes: Array<{ slug: string, displayName: string, url: string, command: string | null, openapi: string | null, auth: string, instructions: Array<{ pending: boolean }>, security: { access: string | null } | null, status: { state: ConnectorState, diagnosis: { message: string } | null }, toolCounts: { active: number, exposed: number, pending: number } }>, pageInfo: { endCursor: string | null, hasNextPage: boolean } } };

export type ConnectorQueryVariables = Exact<{
  project: string;
  slug: string;
}>;


export type ConnectorQuery = { connector: { displayName: string, toolsPath: string, url: string, command: string | null, openapi: string | null, auth: string, perUser: boolean, enabled: boolean, suspended: boolean, liveUpdates: boolean, reviewChanges: boolean, oauthRedirectUrl: string, kind: ResourceKind, name: string, file: string, version: number, updatedAt: string | null, source: string | null, keys: unknown, code: string | null, secretsSet: Array<string>, dependants: Array<string>, oauthClient: { issuer: string, clientId: string, source: OAuthClientSource, scopes: Array<string> } | null, sharedGrant: { accountId: string, name: string | null, userId: string | null, state: GrantState, account: string | null, connectedAt: string, connectedBy: string | null, connectedByRemovedUser: boolean, lapsesAt: string | null, problem: string | null, scopes: Array<string>, wantedScopes: Array<string> } | null, instructions: Array<{ hash: string, text: string, diff: string | null }>, toolCounts: { active: number, exposed: number, missing: number, conflict: number, pending: number }, status: { state: ConnectorState, listedAt: string | null, listener: ListenerState, protocolVersion: string | null, warnings: Array<string>, server: { name: string, title: string | null, version: string | null } | null, diagnosis: { code: ErrorCode, step: string, message: string } | null, notes: Array<{ tool: string | null, setAside: boolean, reason: string }> }, trust: { content: boolean | null, destination: boolean | null } | null, policyWarnings: Array<{ message: string }>, security: { access: string | null, agents: Array<string> | null, askDestructive: boolean, afterUntrusted: string | null, include: Array<{ if: string, names: Array<string> | null, readOnly: boolean | null, arguments: unknown, remember: boolean | null, approvers: string | null, expires: string | null }>, exclude: Array<{ if: string, names: Array<string> | null, readOnly: boolean | null, arguments: unknown, remember: boolean | null, approvers: string | null, expires: string | null }>, ask: Array<{ if: string, names: Array<string> | null, readOnly: boolean | null, arguments: unknown, remember: boolean | null, approvers: string | null, expires: string | null }> } | null } | null };

export type ToolsQueryVariables = Exact<{
  project: string;
  slug: string;
  search?: string | null | undefined;
  state?: ToolState | null | undefined;
  pending: boolean;
  after?: string | null | undefined;
}>;


export type ToolsQuery = { connector: { tools: { nodes: Array<{ name: string, path: string, state: ToolState, exposed: boolean, dependants: Array<string>, conflictsWith: string | null, definition: { description: string | null, readOnly: boolean, destructive: boolean, inputSchema: unknown }, pending: Array<{ hash: string, diff: string }> }>, pageInfo: { endCursor: string | null, hasNextPage: boolean } } } | null };

export type ToolChangesQueryVariables = Exact<{
  project: string;
  slug: string;
  after?: string | null | undefined;
}>;


export type ToolChangesQuery = { connector: { toolChanges: { nodes: Array<{ id: string, tool: string, kind: ToolChangeKind, diff: string | null, createdAt: string }>, pageInfo: { endCursor: string | null, hasNextPage: boolean } } } | null };

export type GrantsQueryVariables = Exact<{
  project: string;
  connector: string;
  state?: GrantState | null | undefined;
  after?: string | null | undefined;
}>;


export type GrantsQuery = { grants: { nodes: Array<{ accountId: string, name: string | null, userId: string | null, state: GrantState, account: string | null, connectedAt: string, connectedBy: string | null, connectedByRemovedUser: boolean, lapsesAt: string | null, problem: string | null, scopes: Array<string>, wantedScopes: Array<string> }>, pageInfo: { endCursor: string | null, hasNextPage: boolean } } };

export type ConsentStatusQueryVariables = Exact<{
  project: string;
  consentId: string;
}>;


export type ConsentStatusQuery = { consentStatus: { state: ConsentState, message: string | null } };

export type CreateConnectorMutationVariables = Exact<{
  project: string;
  slug: string;
  input: ConnectorInput;
}>;


export type CreateConnectorMutation = { createConnector: { errors: Array<{ code: ErrorCode, message: string }> } };

export type UpdateConnectorMutationVariables = Exact<{
  project: string;
  slug: string;
  input: ConnectorInput;
}>;


export type UpdateConnectorMutation = { updateConnector: { errors: Array<{ code: ErrorCode, message: string }> } };

export type SuspendConnectorMutationVariables = Exact<{
  project: string;
  slug: string;
  suspended: boolean;
}>;


export type SuspendConnectorMutation = { suspendConnector: { errors: Array<{ code: ErrorCode, message: string }> } };

export type ProbeMutationVariables = Exact<{
  project: string;
  connector: string;
}>;


export type ProbeMutation = { probeConnector: { errors: Array<{ code: ErrorCode, message: string }>, probe: { protocolVersion: string | null, toolsOffered: number | null, toolsExposed: number | null, server: { name: string, title: string | null, version: string | null } | null, diagnosis: { code: ErrorCode, step: string, message: string } | null, notes: Array<{ tool: string | null, setAside: boolean, reason: string }> } | null } };

export type RefreshToolsMutationVariables = Exact<{
  project: string;
  connector: string;
}>;


export type RefreshToolsMutation = { refreshTools: { staleListings: number | null, errors: Array<{ code: ErrorCode, message: string }>, connector: { status: { diagnosis: { message: string } | null } } | null } };

export type SetToolExposedMutationVariables = Exact<{
  project: string;
  connector: string;
  tool: string;
  exposed: boolean;
}>;


export type SetToolExposedMutation = { setToolExposed: { errors: Array<{ code: ErrorCode, message: string }> } };

export type AcceptToolsMutationVariables = Exact<{
  project: string;
  connector: string;
  hashes: Array<string> | string;
}>;


export type AcceptToolsMutation = { acceptTools: { errors: Array<{ code: ErrorCode, message: string }> } };

export type AcceptInstructionsMutationVariables = Exact<{
  project: string;
  connector: string;
  hash: string;
}>;


export type AcceptInstructionsMutation = { acceptInstructions: { errors: Array<{ code: ErrorCode, message: string }> } };

export type PruneToolsMutationVariables = Exact<{
  project: string;
  connector: string;
  tool?: string | null | undefined;
}>;


export type PruneToolsMutation = { pruneTools: { errors: Array<{ code: ErrorCode, message: string }> } };

export type DiscoverMutationVariables = Exact<{
  project: string;
  connector: string;
}>;


export type DiscoverMutation = { discoverOAuth: { errors: Array<{ code: ErrorCode, message: string }> } };

export type ResetRegistrationMutationVariables = Exact<{
  project: string;
  connector: string;
}>;


export type ResetRegistrationMutation = { resetRegistration: { errors: Array<{ code: ErrorCode, message: string }> } };

export type CreateConsentTicketMutationVariables = Exact<{
  project: string;
  connector: string;
}>;


export type CreateConsentTicketMutation = { createConsentTicket: { errors: Array<{ code: ErrorCode, message: string }>, ticket: { ticket: string, consentId: string, popupUrl: string, expiresAt: string } | null } };

export type DisconnectMutationVariables = Exact<{
  project: string;
  connector: string;
  userId?: string | null | undefined;
  accountId?: string | null | undefined;
}>;


export type DisconnectMutation = { disconnect: { revocation: Revocation | null, errors: Array<{ code: ErrorCode, message: string }> } };

export type OutlineFragment = { title: string | null, format: string, servers: Array<string>, auth: string, tokenHeader: string | null, operations: Array<{ name: string, method: string, path: string, tags: Array<string>, summary: string | null, selected: boolean, problem: string | null }> };

export type OutlineDocumentMutationVariables = Exact<{
  project: string;
  url?: string | null | undefined;
  digest?: string | null | undefined;
  connector?: string | null | undefined;
}>;


export type OutlineDocumentMutation = { outlineDocument: { errors: Array<{ code: ErrorCode, message: string }>, outline: { title: string | null, format: string, servers: Array<string>, auth: string, tokenHeader: string | null, operations: Array<{ name: string, method: string, path: string, tags: Array<string>, summary: string | null, selected: boolean, problem: string | null }> } | null } };

export type UploadDocumentMutationVariables = Exact<{
  project: string;
  data: string;
  upload?: string | null | undefined;
  last: boolean;
}>;


export type UploadDocumentMutation = { uploadDocument: { id: string | null, errors: Array<{ code: ErrorCode, message: string }> } };

export type CreateRestApiMutationVariables = Exact<{
  project: string;
  slug: string;
  input: ConnectorInput;
  document?: string | null | undefined;
}>;


export type CreateRestApiMutation = { createConnector: { errors: Array<{ code: ErrorCode, message: string }> } };

export type UpdateRestApiMutationVariables = Exact<{
  project: string;
  slug: string;
  input: ConnectorInput;
  document?: string | null | undefined;
  version?: number | null | undefined;
}>;


export type UpdateRestApiMutation = { updateConnector: { errors: Array<{ code: ErrorCode, message: string }>, warnings: Array<{ message: string }> | null } };

export type FlowRunsQueryVariables = Exact<{
  project: string;
  flow: string;
  status?: RunStatus | null | undefined;
  after?: string | null | undefined;
}>;


export type FlowRunsQuery = { flowRuns: { nodes: Array<{ id: string, status: RunStatus, actor: string, createdAt: string, updatedAt: string }>, pageInfo: { endCursor: string | null, hasNextPage: boolean } } };

export type FlowRunQueryVariables = Exact<{
  project: string;
  id: string;
}>;


export type FlowRunQuery = { flowRun: { status: RunStatus, actor: string, createdAt: string, input: unknown, waitingFor: Array<string>, error: { message: string } | null, steps: Array<{ id: string, status: string, output: unknown, error: { message: string } | null }> } | null };

export type SuspensionsQueryVariables = Exact<{ [key: string]: never; }>;


export type SuspensionsQuery = { organisation: { suspendedAt: string | null }, projects: { nodes: Array<{ slug: string, suspendedAt: string | null }> } };

export type ProjectsQueryVariables = Exact<{
  after?: string | null | undefined;
}>;


export type ProjectsQuery = { projects: { nodes: Array<{ slug: string, displayName: string, createdAt: string, suspendedAt: string | null }>, pageInfo: { endCursor: string | null, hasNextPage: boolean } } };

export type AuditRetentionQueryVariables = Exact<{ [key: string]: never; }>;


export type AuditRetentionQuery = { auditRetentionDays: number };

export type SingleSignOnQueryVariables = Exact<{ [key: string]: never; }>;


export type SingleSignOnQuery = { singleSignOn: { redirectUri: string, signInUrl: string, provider: { issuer: string, clientId: string, domains: Array<string>, scopes: Array<string>, groupsClaim: string, signInHours: number } | null, test: { issuer: string, clientId: string, domains: Array<string>, scopes: Array<string>, groupsClaim: string, signInHours: number, outcome: { failure: string | null, email: string | null, name: string | null, groups: Array<string>, newMember: boolean, orgAdmin: boolean } | null } | null, requirement: { recoveryHolder: string | null } | null } };

export type RenameOrganisationMutationVariables = Exact<{
  name: string;
}>;


export type RenameOrganisationMutation = { renameOrganisation: { errors: Array<{ code: ErrorCode, message: string }> } };

export type SetOrganisationSuspendedMutationVariables = Exact<{
  suspended: boolean;
}>;


export type SetOrganisationSuspendedMutation = { setOrganisationSuspended: { errors: Array<{ code: ErrorCode, message: string }> } };

export type DeleteOrganisationMutationVariables = Exact<{
  confirm: string;
}>;


export type DeleteOrganisationMutation = { deleteOrganisation: { errors: Array<{ code: ErrorCode, message: string }> } };

export type SetAuditRetentionMutationVariables = Exact<{
  days: number;
}>;


export type SetAuditRetentionMutation = { setAuditRetention: { errors: Array<{ code: ErrorCode, message: string }> } };

export type CreateProjectMutationVariables = Exact<{
  slug: string;
}>;


export type CreateProjectMutation = { createProject: { errors: Array<{ code: ErrorCode, message: string }> } };

export type DeleteProjectMutationVariables = Exact<{
  slug: string;
}>;


export type DeleteProjectMutation = { deleteProject: { errors: Array<{ code: ErrorCode, message: string }> } };

export type SetProjectSuspendedMutationVariables = Exact<{
  slug: string;
  suspended: boolean;
}>;


export type SetProjectSuspendedMutation = { setProjectSuspended: { errors: Array<{ code: ErrorCode, message: string }> } };

export type SetSingleSignOnMutationVariables = Exact<{
  input: SsoProviderInput;
}>;


export type SetSingleSignOnMutation = { setSingleSignOn: { errors: Array<{ code: ErrorCode, message: string }> } };

export type TestSingleSignOnMutationVariables = Exact<{
  input: SsoProviderInput;
}>;


export type TestSingleSignOnMutation = { testSingleSignOn: { url: string | null, errors: Array<{ code: ErrorCode, message: string }> } };

export type RequireSingleSignOnMutationVariables = Exact<{
  required: boolean;
}>;


export type RequireSingleSignOnMutation = { requireSingleSignOn: { recoveryUrl: string | null, errors: Array<{ code: ErrorCode, message: string }> } };

export type RemoveSingleSignOnMutationVariables = Exact<{ [key: string]: never; }>;


export type RemoveSingleSignOnMutation = { removeSingleSignOn: { errors: Array<{ code: ErrorCode, message: string }> } };

export type ProvisioningQueryVariables = Exact<{ [key: string]: never; }>;


export type ProvisioningQuery = { provisioning: { url: string, tokens: number, lastUsedAt: string | null, people: number, groups: number }, singleSignOn: { provider: { issuer: string } | null } };

export type SetupQueryVariables = Exact<{
  project: string;
}>;


export type SetupQuery = { models: { nodes: Array<
      | { name: string }
      | { name: string }
      | { name: string }
      | { name: string }
      | { name: string }
      | { name: string }
      | { name: string }
    > }, connectors: { nodes: Array<{ enabled: boolean }> }, calls: { nodes: Array<{ id: string }> } };

export type PersonFragment = { id: string, email: string, name: string | null, status: PersonStatus, invitationEnded: boolean, invitationMail: MailState | null, orgAdmin: boolean, aiAccess: boolean, adminOf: Array<string>, groups: Array<string>, assignedGroups: Array<string>, providerGroups: Array<string>, directoryGroups: Array<string>, attributes: unknown, signInMethod: SignInMethod | null, signedInAt: string | null };

export type PeopleQueryVariables = Exact<{
  search?: string | null | undefined;
  group?: string | null | undefined;
  status?: PersonStatus | null | undefined;
  after?: string | null | undefined;
}>;


export type PeopleQuery = { people: { nodes: Array<{ id: string, email: string, name: string | null, status: PersonStatus, invitationEnded: boolean, invitationMail: MailState | null, orgAdmin: boolean, aiAccess: boolean, adminOf: Array<string>, groups: Array<string>, assignedGroups: Array<string>, providerGroups: Array<string>, directoryGroups: Array<string>, attributes: unknown, signInMethod: SignInMethod | null, signedInAt: string | null }>, pageInfo: { endCursor: string | null, hasNextPage: boolean } } };

export type PersonQueryVariables = Exact<{
  id: string;
}>;


export type PersonQuery = { person: { id: string, email: string, name: string | null, status: PersonStatus, invitationEnded: boolean, invitationMail: MailState | null, orgAdmin: boolean, aiAccess: boolean, adminOf: Array<string>, groups: Array<string>, assignedGroups: Array<string>, providerGroups: Array<string>, directoryGroups: Array<string>, attributes: unknown, signInMethod: SignInMethod | null, signedInAt: string | null } | null };

export type MeQueryVariables = Exact<{ [key: string]: never; }>;


export type MeQuery = { me: { signInMethod: SignInMethod | null } | null };

export type GroupsQueryVariables = Exact<{
  after?: string | null | undefined;
}>;


export type GroupsQuery = { groups: { nodes: Array<{ name: string, memberCount: number, fromProvider: boolean }>, pageInfo: { endCursor: string | null, hasNextPage: boolean } } };

export type InvitePersonMutationVariables = Exact<{
  email: string;
  input?: PersonInput | null | undefined;
}>;


export type InvitePersonMutation = { invitePerson: { person: { id: string, invitationMail: MailState | null } | null, errors: Array<{ code: ErrorCode, message: string }>, link: { url: string, expiresAt: string } | null } };

export type CreateResetLinkMutationVariables = Exact<{
  id: string;
}>;


export type CreateResetLinkMutation = { createPasswordResetLink: { errors: Array<{ code: ErrorCode, message: string }>, link: { url: string, expiresAt: string } | null } };

export type UpdatePersonMutationVariables = Exact<{
  id: string;
  input: PersonInput;
}>;


export type UpdatePersonMutation = { updatePerson: { errors: Array<{ code: ErrorCode, message: string }> } };

export type SetPersonSuspendedMutationVariables = Exact<{
  id: string;
  suspended: boolean;
}>;


export type SetPersonSuspendedMutation = { setPersonSuspended: { errors: Array<{ code: ErrorCode, message: string }> } };

export type RemovePersonMutationVariables = Exact<{
  id: string;
}>;


export type RemovePersonMutation = { removePerson: { errors: Array<{ code: ErrorCode, message: string }> } };

export type AddToGroupMutationVariables = Exact<{
  group: string;
  people: Array<string> | string;
}>;


export type AddToGroupMutation = { addToGroup: { errors: Array<{ code: ErrorCode, message: string }> } };

export type RemoveFromGroupMutationVariables = Exact<{
  group: string;
  people: Array<string> | string;
}>;


export type RemoveFromGroupMutation = { removeFromGroup: { errors: Array<{ code: ErrorCode, message: string }> } };

export type DeleteGroupMutationVariables = Exact<{
  group: string;
}>;


export type DeleteGroupMutation = { deleteGroup: { errors: Array<{ code: ErrorCode, message: string }> } };

export type ChangePasswordMutationVariables = Exact<{
  currentPassword: string;
  newPassword: string;
}>;


export type ChangePasswordMutation = { changePassword: { errors: Array<{ code: ErrorCode, message: string }> } };

export type MySessionsQueryVariables = Exact<{ [key: string]: never; }>;


export type MySessionsQuery = { mySessions: Array<{ id: string, browser: string | null, address: string | null, current: boolean, createdAt: string, expiresAt: string }> };

export type EndSessionMutationVariables = Exact<{
  id?: string | null | undefined;
}>;


export type EndSessionMutation = { endSession: { errors: Array<{ code: ErrorCode, message: string }> } };

export type PreviewPolicyQueryVariables = Exact<{
  project: string;
  kind: ResourceKind;
  name: string;
  security?: SecurityInput | null | undefined;
  source?: string | null | undefined;
  after?: string | null | undefined;
}>;


export type PreviewPolicyQuery = { previewPolicy: { checkedUsers: number | null, affectedUsers: number | null, errors: Array<{ message: string }>, warnings: Array<{ message: string }> | null, users: { nodes: Array<{ user: { id: string, email: string, name: string | null }, changes: Array<{ before: Verdict, after: Verdict, approvers: string | null, through: Array<string>, tool: { name: string } | null }> }>, pageInfo: { endCursor: string | null, hasNextPage: boolean } } | null } };

export type PolicyChoicesQueryVariables = Exact<{
  project: string;
  kind: ResourceKind;
  name: string;
}>;


export type PolicyChoicesQuery = { policyChoices: { groups: Array<string>, people: Array<{ email: string }>, tools: Array<{ name: string, arguments: Array<{ name: string, text: boolean }> }> } };

export type PolicyGridQueryVariables = Exact<{
  project: string;
  kind: ResourceKind;
  name: string;
  security?: SecurityInput | null | undefined;
  agent: string;
  search?: string | null | undefined;
  after?: string | null | undefined;
  toolsAfter?: string | null | undefined;
}>;


export type PolicyGridQuery = { policyGrid: { tools: { nodes: Array<{ name: string, path: string }>, pageInfo: { endCursor: string | null, hasNextPage: boolean } }, rows: { nodes: Array<{ verdicts: Array<Verdict>, user: { id: string, email: string, name: string | null } }>, pageInfo: { endCursor: string | null, hasNextPage: boolean } } } };

export type ObstacleFragment = { kind: ObstacleKind, reason: string, resource: string | null };

export type ExplainQueryVariables = Exact<{
  project: string;
  user: PolicyUserInput;
  tool: string;
  arguments?: unknown;
  agent?: string | null | undefined;
  flow?: string | null | undefined;
  mcpServer?: string | null | undefined;
}>;


export type ExplainQuery = { explain: { decision: Verdict, rule: string, reason: string, attributes: unknown, obstacle: { kind: ObstacleKind, reason: string, resource: string | null } | null, policy: { decision: Verdict, rule: string, reason: string } } };

export type UserToolsQueryVariables = Exact<{
  project: string;
  user: PolicyUserInput;
  agent?: string | null | undefined;
  flow?: string | null | undefined;
  mcpServer?: string | null | undefined;
  includeDenied: boolean;
  search?: string | null | undefined;
  after?: string | null | undefined;
}>;


export type UserToolsQuery = { userTools: { nodes: Array<{ decision: Verdict, rule: string, reason: string, tool: { name: string, path: string }, obstacle: { kind: ObstacleKind, reason: string, resource: string | null } | null }>, pageInfo: { endCursor: string | null, hasNextPage: boolean } } };

export type SetSecurityMutationVariables = Exact<{
  project: string;
  kind: ResourceKind;
  name: string;
  version: number;
  security?: SecurityInput | null | undefined;
}>;


export type SetSecurityMutation = { setSecurity: { errors: Array<{ code: ErrorCode, message: string }> } };

export type VariablesQueryVariables = Exact<{
  project: string;
  after?: string | null | undefined;
}>;


export type VariablesQuery = { variables: { nodes: Array<{ name: string, updatedAt: string, dependants: Array<string> }>, pageInfo: { endCursor: string | null, hasNextPage: boolean } } };

export type EmbeddedUsersQueryVariables = Exact<{
  project: string;
  search?: string | null | undefined;
  after?: string | null | undefined;
}>;


export type EmbeddedUsersQuery = { embeddedUsers: { nodes: Array<{ id: string, externalUserId: string, customerId: string | null, suspended: boolean, createdAt: string, connections: Array<{ connector: string, state: GrantState }> }>, pageInfo: { endCursor: string | null, hasNextPage: boolean } } };

export type SetVariableMutationVariables = Exact<{
  project: string;
  name: string;
  value?: string | null | undefined;
}>;


export type SetVariableMutation = { setVariables: { errors: Array<{ code: ErrorCode, message: string }> } };

export type DisconnectEmbeddedUserMutationVariables = Exact<{
  project: string;
  externalUserId: string;
  customerId?: string | null | undefined;
}>;


export type DisconnectEmbeddedUserMutation = { disconnectEmbeddedUser: { errors: Array<{ code: ErrorCode, message: string }> } };

export type EraseEmbeddedUserMutationVariables = Exact<{
  project: string;
  externalUserId: string;
  customerId?: string | null | undefined;
}>;


export type EraseEmbeddedUserMutation = { eraseEmbeddedUser: { errors: Array<{ code: ErrorCode, message: string }> } };

export type EraseCustomerMutationVariables = Exact<{
  project: string;
  customerId: string;
}>;


export type EraseCustomerMutation = { eraseCustomer: { errors: Array<{ code: ErrorCode, message: string }> } };

type Editable_Agent_Fragment = { kind: ResourceKind, name: string, file: string, version: number, updatedAt: string | null, source: string | null, keys: unknown, code: string | null, secretsSet: Array<string>, dependants: Array<string>, policyWarnings: Array<{ message: string }>, security: { access: string | null, agents: Array<string> | null, askDestructive: boolean, afterUntrusted: string | null, include: Array<{ if: string, names: Array<string> | null, readOnly: boolean | null, arguments: unknown, remember: boolean | null, approvers: string | null, expires: string | null }>, exclude: Array<{ if: string, names: Array<string> | null, readOnly: boolean | null, arguments: unknown, remember: boolean | null, approvers: string | null, expires: string | null }>, ask: Array<{ if: string, names: Array<string> | null, readOnly: boolean | null, arguments: unknown, remember: boolean | null, approvers: string | null, expires: string | null }> } | null };

type Editable_Connector_Fragment = { kind: ResourceKind, name: string, file: string, version: number, updatedAt: string | null, source: string | null, keys: unknown, code: string | null, secretsSet: Array<string>, dependants: Array<string>, trust: { content: boolean | null, destination: boolean | null } | null, policyWarnings: Array<{ message: string }>, security: { access: string | null, agents: Array<string> | null, askDestructive: boolean, afterUntrusted: string | null, include: Array<{ if: string, names: Array<string> | null, readOnly: boolean | null, arguments: unknown, remember: boolean | null, approvers: string | null, expires: string | null }>, exclude: Array<{ if: string, names: Array<string> | null, readOnly: boolean | null, arguments: unknown, remember: boolean | null, approvers: string | null, expires: string | null }>, ask: Array<{ if: string, names: Array<string> | null, readOnly: boolean | null, arguments: unknown, remember: boolean | null, approvers: string | null, expires: string | null }> } | null };

type Editable_Flow_Fragment = { kind: ResourceKind, name: string, file: string, version: number, updatedAt: string | null, source: string | null, keys: unknown, code: string | null, secretsSet: Array<string>, dependants: Array<string>, policyWarnings: Array<{ message: string }>, security: { access: string | null, agents: Array<string> | null, askDestructive: boolean, afterUntrusted: string | null, include: Array<{ if: string, names: Array<string> | null, readOnly: boolean | null, arguments: unknown, remember: boolean | null, approvers: string | null, expires: string | null }>, exclude: Array<{ if: string, names: Array<string> | null, readOnly: boolean | null, arguments: unknown, remember: boolean | null, approvers: string | null, expires: string | null }>, ask: Array<{ if: string, names: Array<string> | null, readOnly: boolean | null, arguments: unknown, remember: boolean | null, approvers: string | null, expires: string | null }> } | null };

type Editable_Function_Fragment = { kind: ResourceKind, name: string, file: string, version: number, updatedAt: string | null, source: string | null, keys: unknown, code: string | null, secretsSet: Array<string>, dependants: Array<string>, policyWarnings: Array<{ message: string }>, security: { access: string | null, agents: Array<string> | null, askDestructive: boolean, afterUntrusted: string | null, include: Array<{ if: string, names: Array<string> | null, readOnly: boolean | null, arguments: unknown, remember: boolean | null, approvers: string | null, expires: string | null }>, exclude: Array<{ if: string, names: Array<string> | null, readOnly: boolean | null, arguments: unknown, remember: boolean | null, approvers: string | null, expires: string | null }>, ask: Array<{ if: string, names: Array<string> | null, readOnly: boolean | null, arguments: unknown, remember: boolean | null, approvers: string | null, expires: string | null }> } | null };

type Editable_McpServer_Fragment = { kind: ResourceKind, name: string, file: string, version: number, updatedAt: string | null, source: string | null, keys: unknown, code: string | null, secretsSet: Array<string>, dependants: Array<string>, policyWarnings: Array<{ message: string }>, security: { access: string | null, agents: Array<string> | null, askDestructive: boolean, afterUntrusted: string | null, include: Array<{ if: string, names: Array<string> | null, readOnly: boolean | null, arguments: unknown, remember: boolean | null, approvers: string | null, expires: string | null }>, exclude: Array<{ if: string, names: Array<string> | null, readOnly: boolean | null, arguments: unknown, remember: boolean | null, approvers: string | null, expires: string | null }>, ask: Array<{ if: string, names: Array<string> | null, readOnly: boolean | null, arguments: unknown, remember: boolean | null, approvers: string | null, expires: string | null }> } | null };

type Editable_Model_Fragment = { kind: ResourceKind, name: string, file: string, version: number, updatedAt: string | null, source: string | null, keys: unknown, code: string | null, secretsSet: Array<string>, dependants: Array<string>, policyWarnings: Array<{ message: string }>, security: { access: string | null, agents: Array<string> | null, askDestructive: boolean, afterUntrusted: string | null, include: Array<{ if: string, names: Array<string> | null, readOnly: boolean | null, arguments: unknown, remember: boolean | null, approvers: string | null, expires: string | null }>, exclude: Array<{ if: string, names: Array<string> | null, readOnly: boolean | null, arguments: unknown, remember: boolean | null, approvers: string | null, expires: string | null }>, ask: Array<{ if: string, names: Array<string> | null, readOnly: boolean | null, arguments: unknown, remember: boolean | null, approvers: string | null, expires: string | null }> } | null };

type Editable_ProjectSettings_Fragment = { kind: ResourceKind, name: string, file: string, version: number, updatedAt: string | null, source: string | null, keys: unknown, code: string | null, secretsSet: Array<string>, dependants: Array<string>, policyWarnings: Array<{ message: string }>, security: { access: string | null, agents: Array<string> | null, askDestructive: boolean, afterUntrusted: string | null, include: Array<{ if: string, names: Array<string> | null, readOnly: boolean | null, arguments: unknown, remember: boolean | null, approvers: string | null, expires: string | null }>, exclude: Array<{ if: string, names: Array<string> | null, readOnly: boolean | null, arguments: unknown, remember: boolean | null, approvers: string | null, expires: string | null }>, ask: Array<{ if: string, names: Array<string> | null, readOnly: boolean | null, arguments: unknown, remember: boolean | null, approvers: string | null, expires: string | null }> } | null };

export type EditableFragment =
  | Editable_Agent_Fragment
  | Editable_Connector_Fragment
  | Editable_Flow_Fragment
  | Editable_Function_Fragment
  | Editable_McpServer_Fragment
  | Editable_Model_Fragment
  | Editable_ProjectSettings_Fragment
;

export type RuleFragment = { if: string, names: Array<string> | null, readOnly: boolean | null, arguments: unknown, remember: boolean | null, approvers: string | null, expires: string | null };

export type ResourceQueryVariables = Exact<{
  project: string;
  kind: ResourceKind;
  name: string;
}>;


export type ResourceQuery = { resource:
    | { kind: ResourceKind, name: string, file: string, version: number, updatedAt: string | null, source: string | null, keys: unknown, code: string | null, secretsSet: Array<string>, dependants: Array<string>, policyWarnings: Array<{ message: string }>, security: { access: string | null, agents: Array<string> | null, askDestructive: boolean, afterUntrusted: string | null, include: Array<{ if: string, names: Array<string> | null, readOnly: boolean | null, arguments: unknown, remember: boolean | null, approvers: string | null, expires: string | null }>, exclude: Array<{ if: string, names: Array<string> | null, readOnly: boolean | null, arguments: unknown, remember: boolean | null, approvers: string | null, expires: string | null }>, ask: Array<{ if: string, names: Array<string> | null, readOnly: boolean | null, arguments: unknown, remember: boolean | null, approvers: string | null, expires: string | null }> } | null }
    | { kind: ResourceKind, name: string, file: string, version: number, updatedAt: string | null, source: string | null, keys: unknown, code: string | null, secretsSet: Array<string>, dependants: Array<string>, trust: { content: boolean | null, destination: boolean | null } | null, policyWarnings: Array<{ message: string }>, security: { access: string | null, agents: Array<string> | null, askDestructive: boolean, afterUntrusted: string | null, include: Array<{ if: string, names: Array<string> | null, readOnly: boolean | null, arguments: unknown, remember: boolean | null, approvers: string | null, expires: string | null }>, exclude: Array<{ if: string, names: Array<string> | null, readOnly: boolean | null, arguments: unknown, remember: boolean | null, approvers: string | null, expires: string | null }>, ask: Array<{ if: string, names: Array<string> | null, readOnly: boolean | null, arguments: unknown, remember: boolean | null, approvers: string | null, expires: string | null }> } | null }
    | { kind: ResourceKind, name: string, file: string, version: number, updatedAt: string | null, source: string | null, keys: unknown, code: string | null, secretsSet: Array<string>, dependants: Array<string>, policyWarnings: Array<{ message: string }>, security: { access: string | null, agents: Array<string> | null, askDestructive: boolean, afterUntrusted: string | null, include: Array<{ if: string, names: Array<string> | null, readOnly: boolean | null, arguments: unknown, remember: boolean | null, approvers: string | null, expires: string | null }>, exclude: Array<{ if: string, names: Array<string> | null, readOnly: boolean | null, arguments: unknown, remember: boolean | null, approvers: string | null, expires: string | null }>, ask: Array<{ if: string, names: Array<string> | null, readOnly: boolean | null, arguments: unknown, remember: boolean | null, approvers: string | null, expires: string | null }> } | null }
    | { kind: ResourceKind, name: string, file: string, version: number, updatedAt: string | null, source: string | null, keys: unknown, code: string | null, secretsSet: Array<string>, dependants: Array<string>, policyWarnings: Array<{ message: string }>, security: { access: string | null, agents: Array<string> | null, askDestructive: boolean, afterUntrusted: string | null, include: Array<{ if: string, names: Array<string> | null, readOnly: boolean | null, arguments: unknown, remember: boolean | null, approvers: string | null, expires: string | null }>, exclude: Array<{ if: string, names: Array<string> | null, readOnly: boolean | null, arguments: unknown, remember: boolean | null, approvers: string | null, expires: string | null }>, ask: Array<{ if: string, names: Array<string> | null, readOnly: boolean | null, arguments: unknown, remember: boolean | null, approvers: string | null, expires: string | null }> } | null }
    | { kind: ResourceKind, name: string, file: string, version: number, updatedAt: string | null, source: string | null, keys: unknown, code: string | null, secretsSet: Array<string>, dependants: Array<string>, policyWarnings: Array<{ message: string }>, security: { access: string | null, agents: Array<string> | null, askDestructive: boolean, afterUntrusted: string | null, include: Array<{ if: string, names: Array<string> | null, readOnly: boolean | null, arguments: unknown, remember: boolean | null, approvers: string | null, expires: string | null }>, exclude: Array<{ if: string, names: Array<string> | null, readOnly: boolean | null, arguments: unknown, remember: boolean | null, approvers: string | null, expires: string | null }>, ask: Array<{ if: string, names: Array<string> | null, readOnly: boolean | null, arguments: unknown, remember: boolean | null, approvers: string | null, expires: string | null }> } | null }
    | { kind: ResourceKind, name: string, file: string, version: number, updatedAt: string | null, source: string | null, keys: unknown, code: string | null, secretsSet: Array<string>, dependants: Array<string>, policyWarnings: Array<{ message: string }>, security: { access: string | null, agents: Array<string> | null, askDestructive: boolean, afterUntrusted: string | null, include: Array<{ if: string, names: Array<string> | null, readOnly: boolean | null, arguments: unknown, remember: boolean | null, approvers: string | null, expires: string | null }>, exclude: Array<{ if: string, names: Array<string> | null, readOnly: boolean | null, arguments: unknown, remember: boolean | null, approvers: string | null, expires: string | null }>, ask: Array<{ if: string, names: Array<string> | null, readOnly: boolean | null, arguments: unknown, remember: boolean | null, approvers: string | null, expires: string | null }> } | null }
    | { kind: ResourceKind, name: string, file: string, version: number, updatedAt: string | null, source: string | null, keys: unknown, code: string | null, secretsSet: Array<string>, dependants: Array<string>, policyWarnings: Array<{ message: string }>, security: { access: string | null, agents: Array<string> | null, askDestructive: boolean, afterUntrusted: string | null, include: Array<{ if: string, names: Array<string> | null, readOnly: boolean | null, arguments: unknown, remember: boolean | null, approvers: string | null, expires: string | null }>, exclude: Array<{ if: string, names: Array<string> | null, readOnly: boolean | null, arguments: unknown, remember: boolean | null, approvers: string | null, expires: string | null }>, ask: Array<{ if: string, names: Array<string> | null, readOnly: boolean | null, arguments: unknown, remember: boolean | null, approvers: string | null, expires: string | null }> } | null }
   | null };

export type ResourcesQueryVariables = Exact<{
  project: string;
  kind: ResourceKind;
  after?: string | null | undefined;
}>;


export type ResourcesQuery = { resources: { nodes: Array<
      | { name: string, keys: unknown, version: number, updatedAt: string | null, security: { access: string | null } | null }
      | { name: string, keys: unknown, version: number, updatedAt: string | null, security: { access: string | null } | null }
      | { name: string, keys: unknown, version: number, updatedAt: string | null, security: { access: string | null } | null }
      | { name: string, keys: unknown, version: number, updatedAt: string | null, security: { access: string | null } | null }
      | { name: string, keys: unknown, version: number, updatedAt: string | null, security: { access: string | null } | null }
      | { name: string, keys: unknown, version: number, updatedAt: string | null, security: { access: string | null } | null }
      | { name: string, keys: unknown, version: number, updatedAt: string | null, security: { access: string | null } | null }
    >, pageInfo: { endCursor: string | null, hasNextPage: boolean } } };

export type ResourceNamesQueryVariables = Exact<{
  project: string;
  kind: ResourceKind;
}>;


export type ResourceNamesQuery = { resources: { nodes: Array<
      | { name: string }
      | { name: string }
      | { name: string }
      | { name: string }
      | { name: string }
      | { name: string }
      | { name: string }
    > } };

export type ToolPathsQueryVariables = Exact<{
  project: string;
}>;


export type ToolPathsQuery = { connectors: { nodes: Array<{ toolsPath: string, displayName: string, tools: { nodes: Array<{ path: string }> } }> }, resources: { nodes: Array<
      | { name: string }
      | { name: string }
      | { name: string }
      | { name: string }
      | { name: string }
      | { name: string }
      | { name: string }
    > } };

export type ValidateQueryVariables = Exact<{
  project: string;
  kind: ResourceKind;
  name: string;
  source: string;
  code?: string | null | undefined;
}>;


export type ValidateQuery = { validateResource: { errors: Array<{ message: string, file: string | null, line: number | null, column: number | null }>, warnings: Array<{ message: string, file: string, line: number | null, column: number | null }> | null } };

export type RevisionsQueryVariables = Exact<{
  project: string;
  kind: ResourceKind;
  name: string;
  after?: string | null | undefined;
}>;


export type RevisionsQuery = { revisions: { nodes: Array<{ version: number, author: string, origin: string, createdAt: string, diff: string, keys: unknown, keysBefore: unknown }>, pageInfo: { endCursor: string | null, hasNextPage: boolean } } };

export type DeletedResourcesQueryVariables = Exact<{
  project: string;
  kind: ResourceKind;
  after?: string | null | undefined;
}>;


export type DeletedResourcesQuery = { deletedResources: { nodes: Array<{ name: string, author: string, deletedAt: string }>, pageInfo: { endCursor: string | null, hasNextPage: boolean } } };

export type PreviewRollBackQueryVariables = Exact<{
  project: string;
  kind: ResourceKind;
  name: string;
  toVersion: number;
}>;


export type PreviewRollBackQuery = { previewRollBack: { errors: Array<{ message: string }>, warnings: Array<{ message: string }> | null } };

export type SaveResourceMutationVariables = Exact<{
  project: string;
  kind: ResourceKind;
  name: string;
  version: number;
  source: string;
  code?: string | null | undefined;
}>;


export type SaveResourceMutation = { saveResource: { errors: Array<{ code: ErrorCode, message: string }> } };

export type UpdateResourceMutationVariables = Exact<{
  project: string;
  kind: ResourceKind;
  name: string;
  version?: number | null | undefined;
  values: unknown;
}>;


export type UpdateResourceMutation = { updateResource: { errors: Array<{ code: ErrorCode, message: string }>, warnings: Array<{ message: string }> | null } };

export type RollBackMutationVariables = Exact<{
  project: string;
  kind: ResourceKind;
  name: string;
  version: number;
  toVersion: number;
}>;


export type RollBackMutation = { rollBackResource: { errors: Array<{ code: ErrorCode, message: string }>, warnings: Array<{ message: string }> | null } };

export type DeleteResourceMutationVariables = Exact<{
  project: string;
  kind: ResourceKind;
  name: string;
  version: number;
}>;


export type DeleteResourceMutation = { deleteResource: { errors: Array<{ code: ErrorCode, message: string }> } };

export type TokenPageFragment = { nodes: Array<{ id: string, name: string, scopes: Array<TokenScope>, project: string | null, createdBy: string | null, lastUsedAt: string | null, expiresAt: string | null }>, pageInfo: { endCursor: string | null, hasNextPage: boolean } };

export type ServiceTokensQueryVariables = Exact<{
  project: string;
  after?: string | null | undefined;
}>;


export type ServiceTokensQuery = { tokens: { nodes: Array<{ id: string, name: string, scopes: Array<TokenScope>, project: string | null, createdBy: string | null, lastUsedAt: string | null, expiresAt: string | null }>, pageInfo: { endCursor: string | null, hasNextPage: boolean } } };

export type OrganisationTokensQueryVariables = Exact<{
  after?: string | null | undefined;
}>;


export type OrganisationTokensQuery = { tokens: { nodes: Array<{ id: string, name: string, scopes: Array<TokenScope>, project: string | null, createdBy: string | null, lastUsedAt: string | null, expiresAt: string | null }>, pageInfo: { endCursor: string | null, hasNextPage: boolean } } };

export type PersonalTokensQueryVariables = Exact<{
  person: string;
  after?: string | null | undefined;
}>;


export type PersonalTokensQuery = { tokens: { nodes: Array<{ id: string, name: string, scopes: Array<TokenScope>, project: string | null, createdBy: string | null, lastUsedAt: string | null, expiresAt: string | null }>, pageInfo: { endCursor: string | null, hasNextPage: boolean } } };

export type MyTokensQueryVariables = Exact<{
  after?: string | null | undefined;
}>;


export type MyTokensQuery = { tokens: { nodes: Array<{ id: string, name: string, scopes: Array<TokenScope>, project: string | null, createdBy: string | null, lastUsedAt: string | null, expiresAt: string | null }>, pageInfo: { endCursor: string | null, hasNextPage: boolean } } };

export type CreateServiceTokenMutationVariables = Exact<{
  project: string;
  input: TokenInput;
}>;


export type CreateServiceTokenMutation = { createServiceToken: { secret: string | null, errors: Array<{ code: ErrorCode, message: string }> } };

export type CreateOrganisationTokenMutationVariables = Exact<{
  input: TokenInput;
}>;


export type CreateOrganisationTokenMutation = { createOrganisationToken: { secret: string | null, errors: Array<{ code: ErrorCode, message: string }> } };

export type CreatePersonalTokenMutationVariables = Exact<{
  slug?: string | null | undefined;
  input: TokenInput;
}>;


export type CreatePersonalTokenMutation = { createPersonalToken: { secret: string | null, errors: Array<{ code: ErrorCode, message: string }> } };

export type RevokeTokenMutationVariables = Exact<{
  id: string;
}>;


export type RevokeTokenMutation = { revokeToken: { errors: Array<{ code: ErrorCode, message: string }> } };

export type UsageQueryVariables = Exact<{
  project: string;
  from: string;
  interval: UsageInterval;
}>;


export type UsageQuery = { usage: { calls: number, errors: number, refusals: number, meanLatencyMs: number | null, inputTokens: number, cachedInputTokens: number, outputTokens: number, cost: number }, usageOverTime: Array<{ start: string, calls: number, errors: number, refusals: number, meanLatencyMs: number | null, inputTokens: number, cachedInputTokens: number, cacheWriteTokens: number, outputTokens: number }> };

export type UsageByQueryVariables = Exact<{
  project: string;
  from: string;
  by: UsageDimension;
  orderBy: UsageOrder;
  after?: string | null | undefined;
}>;


export type UsageByQuery = { usageBy: { nodes: Array<{ key: string, label: string, calls: number, errors: number, refusals: number, meanLatencyMs: number | null, inputTokens: number, cachedInputTokens: number, outputTokens: number, cost: number }>, pageInfo: { endCursor: string | null, hasNextPage: boolean } } };

export type SpendQueryVariables = Exact<{
  project: string;
  from: string;
  to: string;
  by: Array<SpendDimension> | SpendDimension;
  after?: string | null | undefined;
}>;


export type SpendQuery = { spend: { nodes: Array<{ customer: string | null, user: string | null, userId: string | null, agent: string | null, model: string | null, day: string | null, modelSteps: number, unpricedSteps: number, inputTokens: number, cachedInputTokens: number, outputTokens: number, cost: number }>, pageInfo: { endCursor: string | null, hasNextPage: boolean } } };

export type BudgetsQueryVariables = Exact<{
  project: string;
}>;


export type BudgetsQuery = { resource:
    | { version: number }
    | { version: number }
    | { version: number }
    | { version: number }
    | { version: number }
    | { version: number }
    | { version: number }
   | null, budgets: Array<{ resetsAt: string, budget: { per: string, period: string, tokens: number | null, cost: number | null }, top: Array<{ key: string, label: string, used: number }> }> };

export type WebhooksQueryVariables = Exact<{ [key: string]: never; }>;


export type WebhooksQuery = { webhooks: Array<{ id: string, url: string, events: Array<string>, project: string | null, withArguments: boolean, enabled: boolean, hasAuthorization: boolean, failures: number, waiting: number }> };

export type WebhookDeliveriesQueryVariables = Exact<{
  id: string;
  after?: string | null | undefined;
}>;


export type WebhookDeliveriesQuery = { webhookDeliveries: { nodes: Array<{ id: string, type: string, records: number | null, createdAt: string, attempts: number, outcome: string | null, deliveredAt: string | null }>, pageInfo: { endCursor: string | null, hasNextPage: boolean } } };

export type CreateWebhookMutationVariables = Exact<{
  input: WebhookInput;
}>;


export type CreateWebhookMutation = { createWebhook: { secret: string | null, errors: Array<{ code: ErrorCode, message: string }> } };

export type UpdateWebhookMutationVariables = Exact<{
  id: string;
  input: WebhookInput;
}>;


export type UpdateWebhookMutation = { updateWebhook: { errors: Array<{ code: ErrorCode, message: string }> } };

export type RotateWebhookSecretMutationVariables = Exact<{
  id: string;
}>;


export type RotateWebhookSecretMutation = { rotateWebhookSecret: { secret: string | null, errors: Array<{ code: ErrorCode, message: string }> } };

export type TestWebhookMutationVariables = Exact<{
  id: string;
}>;


export type TestWebhookMutation = { testWebhook: { errors: Array<{ code: ErrorCode, message: string }> } };

export type DeleteWebhookMutationVariables = Exact<{
  id: string;
}>;


export type DeleteWebhookMutation = { deleteWebhook: { errors: Array<{ code: ErrorCode, message: string }> } };

export class TypedDocumentString<TResult, TVariables>
  extends String
  implements DocumentTypeDecoration<TResult, TVariables>
{
  __apiType?: NonNullable<DocumentTypeDecoration<TResult, TVariables>['__apiType']>;
  private value: string;
  public __meta__?: Record<string, any> | undefined;

  constructor(value: string, __meta__?: Record<string, any> | undefined) {
    super(value);
    this.value = value;
    this.__meta__ = __meta__;
  }

  override toString(): string & DocumentTypeDecoration<TResult, TVariables> {
    return this.value;
  }
}
export const AuditEntryFragmentDoc = new TypedDocumentString(`
    fragment AuditEntry on AuditRecord {
  id
  at
  type
  project
  actor
  customer
  action
  agent
  door
  client
  connector
  target
  decision
  rule
  approvedBy
  outcome
  durationMs
  providerModel
  inputTokens
  cachedInputTokens
  cacheWriteTokens
  cost
  outputTokens
  runId
  requestId
  detail
  userId
  accountId
  account
  hasArguments
  arguments @include(if: $withArguments)
}
    `, {"fragmentName":"AuditEntry"}) as unknown as TypedDocumentString<AuditEntryFragment, unknown>;
export const ClientPageFragmentDoc = new TypedDocumentString(`
    fragment ClientPage on AuthorizedClientConnection {
  nodes {
    id
    name
    host
    project
    server
    owner
    permitted
    createdAt
    refreshedAt
  }
  pageInfo {
    endCursor
    hasNextPage
  }
}
    `, {"fragmentName":"ClientPage"}) as unknown as TypedDocumentString<ClientPageFragment, unknown>;
export const RuleFragmentDoc = new TypedDocumentString(`
    fragment Rule on ToolRule {
  if
  names
  readOnly
  arguments
  remember
  approvers
  expires
}
    `, {"fragmentName":"Rule"}) as unknown as TypedDocumentString<RuleFragment, unknown>;
export const EditableFragmentDoc = new TypedDocumentString(`
    fragment Editable on Resource {
  kind
  name
  file
  version
  updatedAt
  source
  keys
  code
  secretsSet
  dependants
  ... on Connector {
    trust {
      content
      destination
    }
  }
  policyWarnings {
    message
  }
  security {
    access
    agents
    askDestructive
    afterUntrusted
    include {
      ...Rule
    }
    exclude {
      ...Rule
    }
    ask {
      ...Rule
    }
  }
}
    fragment Rule on ToolRule {
  if
  names
  readOnly
  arguments
  remember
  approvers
  expires
}`, {"fragmentName":"Editable"}) as unknown as TypedDocumentString<EditableFragment, unknown>;
export const GrantFragmentDoc = new TypedDocumentString(`
    fragment Grant on Grant {
  accountId
  name
  userId
  state
  account
  connectedAt
  connectedBy
  connectedByRemovedUser
  lapsesAt
  problem
  scopes
  wantedScopes
}
    `, {"fragmentName":"Grant"}) as unknown as TypedDocumentString<GrantFragment, unknown>;
export const ConnectorDetailFragmentDoc = new TypedDocumentString(`
    fragment ConnectorDetail on Connector {
  ...Editable
  displayName
  toolsPath
  url
  command
  openapi
  auth
  perUser
  enabled
  suspended
  liveUpdates
  reviewChanges
  oauthRedirectUrl
  oauthClient {
    issuer
    clientId
    source
    scopes
  }
  sharedGrant {
    ...Grant
  }
  instructions {
    hash
    text
    diff
  }
  toolCounts {
    active
    exposed
    missing
    conflict
    pending
  }
  status {
    state
    listedAt
    listener
    protocolVersion
    warnings
    server {
      name
      title
      version
    }
    diagnosis {
      code
      step
      message
    }
    notes {
      tool
      setAside
      reason
    }
  }
}
    fragment Grant on Grant {
  accountId
  name
  userId
  state
  account
  connectedAt
  connectedBy
  connectedByRemovedUser
  lapsesAt
  problem
  scopes
  wantedScopes
}
fragment Editable on Resource {
  kind
  name
  file
  version
  updatedAt
  source
  keys
  code
  secretsSet
  dependants
  ... on Connector {
    trust {
      content
      destination
    }
  }
  policyWarnings {
    message
  }
  security {
    access
    agents
    askDestructive
    afterUntrusted
    include {
      ...Rule
    }
    exclude {
      ...Rule
    }
    ask {
      ...Rule
    }
  }
}
fragment Rule on ToolRule {
  if
  names
  readOnly
  arguments
  remember
  approvers
  expires
}`, {"fragmentName":"ConnectorDetail"}) as unknown as TypedDocumentString<ConnectorDetailFragment, unknown>;
export const ToolFragmentDoc = new TypedDocumentString(`
    fragment Tool on RemoteTool {
  name
  path
  state
  exposed
  dependants
  conflictsWith
  definition {
    description
    readOnly
    destructive
    inputSchema
  }
  pending {
    hash
    diff
  }
}
    `, {"fragmentName":"Tool"}) as unknown as TypedDocumentString<ToolFragment, unknown>;
export const OutlineFragmentDoc = new TypedDocumentString(`
    fragment Outline on ApiOutline {
  title
  format
  servers
  auth
  tokenHeader
  operations {
    name
    method
    path
    tags
    summary
    selected
    problem
  }
}
    `, {"fragmentName":"Outline"}) as unknown as TypedDocumentString<OutlineFragment, unknown>;
export const PersonFragmentDoc = new TypedDocumentString(`
    fragment Person on Person {
  id
  email
  name
  status
  invitationEnded
  invitationMail
  orgAdmin
  aiAccess
  adminOf
  groups
  assignedGroups
  providerGroups
  directoryGroups
  attributes
  signInMethod
  signedInAt
}
    `, {"fragmentName":"Person"}) as unknown as TypedDocumentString<PersonFragment, unknown>;
export const ObstacleFragmentDoc = new TypedDocumentString(`
    fragment Obstacle on Obstacle {
  kind
  reason
  resource
}
    `, {"fragmentName":"Obstacle"}) as unknown as TypedDocumentString<ObstacleFragment, unknown>;
export const TokenPageFragmentDoc = new TypedDocumentString(`
    fragment TokenPage on ApiTokenConnection {
  nodes {
    id
    name
    scopes
    project
    createdBy
    lastUsedAt
    expiresAt
  }
  pageInfo {
    endCursor
    hasNextPage
  }
}
    `, {"fragmentName":"TokenPage"}) as unknown as TypedDocumentString<TokenPageFragment, unknown>;
export const AuditRecordsDocument = new TypedDocumentString(`
    query AuditRecords($project: String!, $filter: AuditFilter, $after: String, $withArguments: Boolean!) {
  records: auditRecords(project: $project, filter: $filter, after: $after) {
    nodes {
      ...AuditEntry
    }
    pageInfo {
      endCursor
      hasNextPage
    }
  }
}
    fragment AuditEntry on AuditRecord {
  id
  at
  type
  project
  actor
  customer
  action
  agent
  door
  client
  connector
  target
  decision
  rule
  approvedBy
  outcome
  durationMs
  providerModel
  inputTokens
  cachedInputTokens
  cacheWriteTokens
  cost
  outputTokens
  runId
  requestId
  detail
  userId
  accountId
  account
  hasArguments
  arguments @include(if: $withArguments)
}`) as unknown as TypedDocumentString<AuditRecordsQuery, AuditRecordsQueryVariables>;
export const OrganisationAuditRecordsDocument = new TypedDocumentString(`
    query OrganisationAuditRecords($filter: AuditFilter, $after: String, $withArguments: Boolean!) {
  records: organisationAuditRecords(filter: $filter, after: $after) {
    nodes {
      ...AuditEntry
    }
    pageInfo {
      endCursor
      hasNextPage
    }
  }
}
    fragment AuditEntry on AuditRecord {
  id
  at
  type
  project
  actor
  customer
  action
  agent
  door
  client
  connector
  target
  decision
  rule
  approvedBy
  outcome
  durationMs
  providerModel
  inputTokens
  cachedInputTokens
  cacheWriteTokens
  cost
  outputTokens
  runId
  requestId
  detail
  userId
  accountId
  account
  hasArguments
  arguments @include(if: $withArguments)
}`) as unknown as TypedDocumentString<OrganisationAuditRecordsQuery, OrganisationAuditRecordsQueryVariables>;
export const MyClientsDocument = new TypedDocumentString(`
    query MyClients($after: String) {
  clients: myClients(after: $after) {
    ...ClientPage
  }
}
    fragment ClientPage on AuthorizedClientConnection {
  nodes {
    id
    name
    host
    project
    server
    owner
    permitted
    createdAt
    refreshedAt
  }
  pageInfo {
    endCursor
    hasNextPage
  }
}`) as unknown as TypedDocumentString<MyClientsQuery, MyClientsQueryVariables>;
export const OrganisationClientsDocument = new TypedDocumentString(`
    query OrganisationClients($person: ID, $after: String) {
  clients: organisationClients(person: $person, after: $after) {
    ...ClientPage
  }
}
    fragment ClientPage on AuthorizedClientConnection {
  nodes {
    id
    name
    host
    project
    server
    owner
    permitted
    createdAt
    refreshedAt
  }
  pageInfo {
    endCursor
    hasNextPage
  }
}`) as unknown as TypedDocumentString<OrganisationClientsQuery, OrganisationClientsQueryVariables>;
export const AllowedClientsDocument = new TypedDocumentString(`
    query AllowedClients {
  allowedClients
}
    `) as unknown as TypedDocumentString<AllowedClientsQuery, AllowedClientsQueryVariables>;
export const SetAllowedClientsDocument = new TypedDocumentString(`
    mutation SetAllowedClients($clients: [String!]) {
  setAllowedClients(clients: $clients) {
    errors {
      code
      message
    }
  }
}
    `) as unknown as TypedDocumentString<SetAllowedClientsMutation, SetAllowedClientsMutationVariables>;
export const RevokeClientDocument = new TypedDocumentString(`
    mutation RevokeClient($id: ID!) {
  revokeClient(id: $id) {
    errors {
      code
      message
    }
  }
}
    `) as unknown as TypedDocumentString<RevokeClientMutation, RevokeClientMutationVariables>;
export const ConnectorsDocument = new TypedDocumentString(`
    query Connectors($project: String!, $after: String) {
  connectors(project: $project, after: $after) {
    nodes {
      slug
      displayName
      url
      command
      openapi
      auth
      instructions {
        pending
      }
      security {
        access
      }
      status {
        state
        diagnosis {
          message
        }
      }
      toolCounts {
        active
        exposed
        pending
      }
    }
    pageInfo {
      endCursor
      hasNextPage
    }
  }
}
    `) as unknown as TypedDocumentString<ConnectorsQuery, ConnectorsQueryVariables>;
export const ConnectorDocument = new TypedDocumentString(`
    query Connector($project: String!, $slug: String!) {
  connector(project: $project, slug: $slug) {
    ...ConnectorDetail
  }
}
    fragment ConnectorDetail on Connector {
  ...Editable
  displayName
  toolsPath
  url
  command
  openapi
  auth
  perUser
  enabled
  suspended
  liveUpdates
  reviewChanges
  oauthRedirectUrl
  oauthClient {
    issuer
    clientId
    source
    scopes
  }
  sharedGrant {
    ...Grant
  }
  instructions {
    hash
    text
    diff
  }
  toolCounts {
    active
    exposed
    missing
    conflict
    pending
  }
  status {
    state
    listedAt
    listener
    protocolVersion
    warnings
    server {
      name
      title
      version
    }
    diagnosis {
      code
      step
      message
    }
    notes {
      tool
      setAside
      reason
    }
  }
}
fragment Grant on Grant {
  accountId
  name
  userId
  state
  account
  connectedAt
  connectedBy
  connectedByRemovedUser
  lapsesAt
  problem
  scopes
  wantedScopes
}
fragment Editable on Resource {
  kind
  name
  file
  version
  updatedAt
  source
  keys
  code
  secretsSet
  dependants
  ... on Connector {
    trust {
      content
      destination
    }
  }
  policyWarnings {
    message
  }
  security {
    access
    agents
    askDestructive
    afterUntrusted
    include {
      ...Rule
    }
    exclude {
      ...Rule
    }
    ask {
      ...Rule
    }
  }
}
fragment Rule on ToolRule {
  if
  names
  readOnly
  arguments
  remember
  approvers
  expires
}`) as unknown as TypedDocumentString<ConnectorQuery, ConnectorQueryVariables>;
export const ToolsDocument = new TypedDocumentString(`
    query Tools($project: String!, $slug: String!, $search: String, $state: ToolState, $pending: Boolean!, $after: String) {
  connector(project: $project, slug: $slug) {
    tools(search: $search, state: $state, pending: $pending, after: $after) {
      nodes {
        ...Tool
      }
      pageInfo {
        endCursor
        hasNextPage
      }
    }
  }
}
    fragment Tool on RemoteTool {
  name
  path
  state
  exposed
  dependants
  conflictsWith
  definition {
    description
    readOnly
    destructive
    inputSchema
  }
  pending {
    hash
    diff
  }
}`) as unknown as TypedDocumentString<ToolsQuery, ToolsQueryVariables>;
export const ToolChangesDocument = new TypedDocumentString(`
    query ToolChanges($project: String!, $slug: String!, $after: String) {
  connector(project: $project, slug: $slug) {
    toolChanges(first: 20, after: $after) {
      nodes {
        id
        tool
        kind
        diff
        createdAt
      }
      pageInfo {
        endCursor
        hasNextPage
      }
    }
  }
}
    `) as unknown as TypedDocumentString<ToolChangesQuery, ToolChangesQueryVariables>;
export const GrantsDocument = new TypedDocumentString(`
    query Grants($project: String!, $connector: String!, $state: GrantState, $after: String) {
  grants(project: $project, connector: $connector, state: $state, after: $after) {
    nodes {
      ...Grant
    }
    pageInfo {
      endCursor
      hasNextPage
    }
  }
}
    fragment Grant on Grant {
  accountId
  name
  userId
  state
  account
  connectedAt
  connectedBy
  connectedByRemovedUser
  lapsesAt
  problem
  scopes
  wantedScopes
}`) as unknown as TypedDocumentString<GrantsQuery, GrantsQueryVariables>;
export const ConsentStatusDocument = new TypedDocumentString(`
    query ConsentStatus($project: String!, $consentId: ID!) {
  consentStatus(project: $project, consentId: $consentId) {
    state
    message
  }
}
    `) as unknown as TypedDocumentString<ConsentStatusQuery, ConsentStatusQueryVariables>;
export const CreateConnectorDocument = new TypedDocumentString(`
    mutation CreateConnector($project: String!, $slug: String!, $input: ConnectorInput!) {
  createConnector(project: $project, slug: $slug, input: $input) {
    errors {
      code
      message
    }
  }
}
    `) as unknown as TypedDocumentString<CreateConnectorMutation, CreateConnectorMutationVariables>;
export const UpdateConnectorDocument = new TypedDocumentString(`
    mutation UpdateConnector($project: String!, $slug: String!, $input: ConnectorInput!) {
  updateConnector(project: $project, slug: $slug, input: $input) {
    errors {
      code
      message
    }
  }
}
    `) as unknown as TypedDocumentString<UpdateConnectorMutation, UpdateConnectorMutationVariables>;
export const SuspendConnectorDocument = new TypedDocumentString(`
    mutation SuspendConnector($project: String!, $slug: String!, $suspended: Boolean!) {
  suspendConnector(project: $project, slug: $slug, suspended: $suspended) {
    errors {
      code
      message
    }
  }
}
    `) as unknown as TypedDocumentString<SuspendConnectorMutation, SuspendConnectorMutationVariables>;
export const ProbeDocument = new TypedDocumentString(`
    mutation Probe($project: String!, $connector: String!) {
  probeConnector(project: $project, connector: $connector) {
    errors {
      code
      message
    }
    probe {
      protocolVersion
      toolsOffered
      toolsExposed
      server {
        name
        title
        version
      }
      diagnosis {
        code
        step
        message
      }
      notes {
        tool
        setAside
        reason
      }
    }
  }
}
    `) as unknown as TypedDocumentString<ProbeMutation, ProbeMutationVariables>;
export const RefreshToolsDocument = new TypedDocumentString(`
    mutation RefreshTools($project: String!, $connector: String!) {
  refreshTools(project: $project, connector: $connector) {
    staleListings
    errors {
      code
      message
    }
    connector {
      status {
        diagnosis {
          message
        }
      }
    }
  }
}
    `) as unknown as TypedDocumentString<RefreshToolsMutation, RefreshToolsMutationVariables>;
export const SetToolExposedDocument = new TypedDocumentString(`
    mutation SetToolExposed($project: String!, $connector: String!, $tool: String!, $exposed: Boolean!) {
  setToolExposed(
    project: $project
    connector: $connector
    tool: $tool
    exposed: $exposed
  ) {
    errors {
      code
      message
    }
  }
}
    `) as unknown as TypedDocumentString<SetToolExposedMutation, SetToolExposedMutationVariables>;
export const AcceptToolsDocument = new TypedDocumentString(`
    mutation AcceptTools($project: String!, $connector: String!, $hashes: [String!]!) {
  acceptTools(project: $project, connector: $connector, hashes: $hashes) {
    errors {
      code
      message
    }
  }
}
    `) as unknown as TypedDocumentString<AcceptToolsMutation, AcceptToolsMutationVariables>;
export const AcceptInstructionsDocument = new TypedDocumentString(`
    mutation AcceptInstructions($project: String!, $connector: String!, $hash: String!) {
  acceptInstructions(project: $project, connector: $connector, hash: $hash) {
    errors {
      code
      message
    }
  }
}
    `) as unknown as TypedDocumentString<AcceptInstructionsMutation, AcceptInstructionsMutationVariables>;
export const PruneToolsDocument = new TypedDocumentString(`
    mutation PruneTools($project: String!, $connector: String!, $tool: String) {
  pruneTools(project: $project, connector: $connector, tool: $tool) {
    errors {
      code
      message
    }
  }
}
    `) as unknown as TypedDocumentString<PruneToolsMutation, PruneToolsMutationVariables>;
export const DiscoverDocument = new TypedDocumentString(`
    mutation Discover($project: String!, $connector: String!) {
  discoverOAuth(project: $project, connector: $connector) {
    errors {
      code
      message
    }
  }
}
    `) as unknown as TypedDocumentString<DiscoverMutation, DiscoverMutationVariables>;
export const ResetRegistrationDocument = new TypedDocumentString(`
    mutation ResetRegistration($project: String!, $connector: String!) {
  resetRegistration(project: $project, connector: $connector) {
    errors {
      code
      message
    }
  }
}
    `) as unknown as TypedDocumentString<ResetRegistrationMutation, ResetRegistrationMutationVariables>;
export const CreateConsentTicketDocument = new TypedDocumentString(`
    mutation CreateConsentTicket($project: String!, $connector: String!) {
  createConsentTicket(project: $project, connector: $connector) {
    errors {
      code
      message
    }
    ticket {
      ticket
      consentId
      popupUrl
      expiresAt
    }
  }
}
    `) as unknown as TypedDocumentString<CreateConsentTicketMutation, CreateConsentTicketMutationVariables>;
export const DisconnectDocument = new TypedDocumentString(`
    mutation Disconnect($project: String!, $connector: String!, $userId: ID, $accountId: ID) {
  disconnect(
    project: $project
    connector: $connector
    userId: $userId
    accountId: $accountId
  ) {
    errors {
      code
      message
    }
    revocation
  }
}
    `) as unknown as TypedDocumentString<DisconnectMutation, DisconnectMutationVariables>;
export const OutlineDocumentDocument = new TypedDocumentString(`
    mutation OutlineDocument($project: String!, $url: String, $digest: String, $connector: String) {
  outlineDocument(
    project: $project
    url: $url
    digest: $digest
    connector: $connector
  ) {
    errors {
      code
      message
    }
    outline {
      ...Outline
    }
  }
}
    fragment Outline on ApiOutline {
  title
  format
  servers
  auth
  tokenHeader
  operations {
    name
    method
    path
    tags
    summary
    selected
    problem
  }
}`) as unknown as TypedDocumentString<OutlineDocumentMutation, OutlineDocumentMutationVariables>;
export const UploadDocumentDocument = new TypedDocumentString(`
    mutation UploadDocument($project: String!, $data: String!, $upload: String, $last: Boolean!) {
  uploadDocument(project: $project, data: $data, upload: $upload, last: $last) {
    errors {
      code
      message
    }
    id
  }
}
    `) as unknown as TypedDocumentString<UploadDocumentMutation, UploadDocumentMutationVariables>;
export const CreateRestApiDocument = new TypedDocumentString(`
    mutation CreateRestApi($project: String!, $slug: String!, $input: ConnectorInput!, $document: String) {
  createConnector(
    project: $project
    slug: $slug
    input: $input
    document: $document
  ) {
    errors {
      code
      message
    }
  }
}
    `) as unknown as TypedDocumentString<CreateRestApiMutation, CreateRestApiMutationVariables>;
export const UpdateRestApiDocument = new TypedDocumentString(`
    mutation UpdateRestApi($project: String!, $slug: String!, $input: ConnectorInput!, $document: String, $version: Int) {
  updateConnector(
    project: $project
    slug: $slug
    input: $input
    document: $document
    version: $version
  ) {
    errors {
      code
      message
    }
    warnings {
      message
    }
  }
}
    `) as unknown as TypedDocumentString<UpdateRestApiMutation, UpdateRestApiMutationVariables>;
export const FlowRunsDocument = new TypedDocumentString(`
    query FlowRuns($project: String!, $flow: String!, $status: RunStatus, $after: String) {
  flowRuns(project: $project, flow: $flow, status: $status, after: $after) {
    nodes {
      id
      status
      actor
      createdAt
      updatedAt
    }
    pageInfo {
      endCursor
      hasNextPage
    }
  }
}
    `) as unknown as TypedDocumentString<FlowRunsQuery, FlowRunsQueryVariables>;
export const FlowRunDocument = new TypedDocumentString(`
    query FlowRun($project: String!, $id: ID!) {
  flowRun(project: $project, id: $id) {
    status
    actor
    createdAt
    input
    waitingFor
    error {
      message
    }
    steps {
      id
      status
      output
      error {
        message
      }
    }
  }
}
    `) as unknown as TypedDocumentString<FlowRunQuery, FlowRunQueryVariables>;
export const SuspensionsDocument = new TypedDocumentString(`
    query Suspensions {
  organisation {
    suspendedAt
  }
  projects(first: 200) {
    nodes {
      slug
      suspendedAt
    }
  }
}
    `) as unknown as TypedDocumentString<SuspensionsQuery, SuspensionsQueryVariables>;
export const ProjectsDocument = new TypedDocumentString(`
    query Projects($after: String) {
  projects(after: $after) {
    nodes {
      slug
      displayName
      createdAt
      suspendedAt
    }
    pageInfo {
      endCursor
      hasNextPage
    }
  }
}
    `) as unknown as TypedDocumentString<ProjectsQuery, ProjectsQueryVariables>;
export const AuditRetentionDocument = new TypedDocumentString(`
    query AuditRetention {
  auditRetentionDays
}
    `) as unknown as TypedDocumentString<AuditRetentionQuery, AuditRetentionQueryVariables>;
export const SingleSignOnDocument = new TypedDocumentString(`
    query SingleSignOn {
  singleSignOn {
    redirectUri
    signInUrl
    provider {
      issuer
      clientId
      domains
      scopes
      groupsClaim
      signInHours
    }
    test {
      issuer
      clientId
      domains
      scopes
      groupsClaim
      signInHours
      outcome {
        failure
        email
        name
        groups
        newMember
        orgAdmin
      }
    }
    requirement {
      recoveryHolder
    }
  }
}
    `) as unknown as TypedDocumentString<SingleSignOnQuery, SingleSignOnQueryVariables>;
export const RenameOrganisationDocument = new TypedDocumentString(`
    mutation RenameOrganisation($name: String!) {
  renameOrganisation(name: $name) {
    errors {
      code
      message
    }
  }
}
    `) as unknown as TypedDocumentString<RenameOrganisationMutation, RenameOrganisationMutationVariables>;
export const SetOrganisationSuspendedDocument = new TypedDocumentString(`
    mutation SetOrganisationSuspended($suspended: Boolean!) {
  setOrganisationSuspended(suspended: $suspended) {
    errors {
      code
      message
    }
  }
}
    `) as unknown as TypedDocumentString<SetOrganisationSuspendedMutation, SetOrganisationSuspendedMutationVariables>;
export const DeleteOrganisationDocument = new TypedDocumentString(`
    mutation DeleteOrganisation($confirm: String!) {
  deleteOrganisation(confirm: $confirm) {
    errors {
      code
      message
    }
  }
}
    `) as unknown as TypedDocumentString<DeleteOrganisationMutation, DeleteOrganisationMutationVariables>;
export const SetAuditRetentionDocument = new TypedDocumentString(`
    mutation SetAuditRetention($days: Int!) {
  setAuditRetention(days: $days) {
    errors {
      code
      message
    }
  }
}
    `) as unknown as TypedDocumentString<SetAuditRetentionMutation, SetAuditRetentionMutationVariables>;
export const CreateProjectDocument = new TypedDocumentString(`
    mutation CreateProject($slug: String!) {
  createProject(slug: $slug) {
    errors {
      code
      message
    }
  }
}
    `) as unknown as TypedDocumentString<CreateProjectMutation, CreateProjectMutationVariables>;
export const DeleteProjectDocument = new TypedDocumentString(`
    mutation DeleteProject($slug: String!) {
  deleteProject(project: $slug) {
    errors {
      code
      message
    }
  }
}
    `) as unknown as TypedDocumentString<DeleteProjectMutation, DeleteProjectMutationVariables>;
export const SetProjectSuspendedDocument = new TypedDocumentString(`
    mutation SetProjectSuspended($slug: String!, $suspended: Boolean!) {
  setProjectSuspended(project: $slug, suspended: $suspended) {
    errors {
      code
      message
    }
  }
}
    `) as unknown as TypedDocumentString<SetProjectSuspendedMutation, SetProjectSuspendedMutationVariables>;
export const SetSingleSignOnDocument = new TypedDocumentString(`
    mutation SetSingleSignOn($input: SsoProviderInput!) {
  setSingleSignOn(input: $input) {
    errors {
      code
      message
    }
  }
}
    `) as unknown as TypedDocumentString<SetSingleSignOnMutation, SetSingleSignOnMutationVariables>;
export const TestSingleSignOnDocument = new TypedDocumentString(`
    mutation TestSingleSignOn($input: SsoProviderInput!) {
  testSingleSignOn(input: $input) {
    errors {
      code
      message
    }
    url
  }
}
    `) as unknown as TypedDocumentString<TestSingleSignOnMutation, TestSingleSignOnMutationVariables>;
export const RequireSingleSignOnDocument = new TypedDocumentString(`
    mutation RequireSingleSignOn($required: Boolean!) {
  requireSingleSignOn(required: $required) {
    errors {
      code
      message
    }
    recoveryUrl
  }
}
    `) as unknown as TypedDocumentString<RequireSingleSignOnMutation, RequireSingleSignOnMutationVariables>;
export const RemoveSingleSignOnDocument = new TypedDocumentString(`
    mutation RemoveSingleSignOn {
  removeSingleSignOn {
    errors {
      code
      message
    }
  }
}
    `) as unknown as TypedDocumentString<RemoveSingleSignOnMutation, RemoveSingleSignOnMutationVariables>;
export const ProvisioningDocument = new TypedDocumentString(`
    query Provisioning {
  provisioning {
    url
    tokens
    lastUsedAt
    people
    groups
  }
  singleSignOn {
    provider {
      issuer
    }
  }
}
    `) as unknown as TypedDocumentString<ProvisioningQuery, ProvisioningQueryVariables>;
export const SetupDocument = new TypedDocumentString(`
    query Setup($project: String!) {
  models: resources(project: $project, kind: model, first: 1) {
    nodes {
      name
    }
  }
  connectors(project: $project) {
    nodes {
      enabled
    }
  }
  calls: auditRecords(project: $project, filter: {type: call}, first: 1) {
    nodes {
      id
    }
  }
}
    `) as unknown as TypedDocumentString<SetupQuery, SetupQueryVariables>;
export const PeopleDocument = new TypedDocumentString(`
    query People($search: String, $group: String, $status: PersonStatus, $after: String) {
  people(search: $search, group: $group, status: $status, after: $after) {
    nodes {
      ...Person
    }
    pageInfo {
      endCursor
      hasNextPage
    }
  }
}
    fragment Person on Person {
  id
  email
  name
  status
  invitationEnded
  invitationMail
  orgAdmin
  aiAccess
  adminOf
  groups
  assignedGroups
  providerGroups
  directoryGroups
  attributes
  signInMethod
  signedInAt
}`) as unknown as TypedDocumentString<PeopleQuery, PeopleQueryVariables>;
export const PersonDocument = new TypedDocumentString(`
    query Person($id: ID!) {
  person(id: $id) {
    ...Person
  }
}
    fragment Person on Person {
  id
  email
  name
  status
  invitationEnded
  invitationMail
  orgAdmin
  aiAccess
  adminOf
  groups
  assignedGroups
  providerGroups
  directoryGroups
  attributes
  signInMethod
  signedInAt
}`) as unknown as TypedDocumentString<PersonQuery, PersonQueryVariables>;
export const MeDocument = new TypedDocumentString(`
    query Me {
  me {
    signInMethod
  }
}
    `) as unknown as TypedDocumentString<MeQuery, MeQueryVariables>;
export const GroupsDocument = new TypedDocumentString(`
    query Groups($after: String) {
  groups(after: $after) {
    nodes {
      name
      memberCount
      fromProvider
    }
    pageInfo {
      endCursor
      hasNextPage
    }
  }
}
    `) as unknown as TypedDocumentString<GroupsQuery, GroupsQueryVariables>;
export const InvitePersonDocument = new TypedDocumentString(`
    mutation InvitePerson($email: String!, $input: PersonInput) {
  invitePerson(email: $email, input: $input) {
    person {
      id
      invitationMail
    }
    errors {
      code
      message
    }
    link {
      url
      expiresAt
    }
  }
}
    `) as unknown as TypedDocumentString<InvitePersonMutation, InvitePersonMutationVariables>;
export const CreateResetLinkDocument = new TypedDocumentString(`
    mutation CreateResetLink($id: ID!) {
  createPasswordResetLink(id: $id) {
    errors {
      code
      message
    }
    link {
      url
      expiresAt
    }
  }
}
    `) as unknown as TypedDocumentString<CreateResetLinkMutation, CreateResetLinkMutationVariables>;
export const UpdatePersonDocument = new TypedDocumentString(`
    mutation UpdatePerson($id: ID!, $input: PersonInput!) {
  updatePerson(id: $id, input: $input) {
    errors {
      code
      message
    }
  }
}
    `) as unknown as TypedDocumentString<UpdatePersonMutation, UpdatePersonMutationVariables>;
export const SetPersonSuspendedDocument = new TypedDocumentString(`
    mutation SetPersonSuspended($id: ID!, $suspended: Boolean!) {
  setPersonSuspended(id: $id, suspended: $suspended) {
    errors {
      code
      message
    }
  }
}
    `) as unknown as TypedDocumentString<SetPersonSuspendedMutation, SetPersonSuspendedMutationVariables>;
export const RemovePersonDocument = new TypedDocumentString(`
    mutation RemovePerson($id: ID!) {
  removePerson(id: $id) {
    errors {
      code
      message
    }
  }
}
    `) as unknown as TypedDocumentString<RemovePersonMutation, RemovePersonMutationVariables>;
export const AddToGroupDocument = new TypedDocumentString(`
    mutation AddToGroup($group: String!, $people: [ID!]!) {
  addToGroup(group: $group, people: $people) {
    errors {
      code
      message
    }
  }
}
    `) as unknown as TypedDocumentString<AddToGroupMutation, AddToGroupMutationVariables>;
export const RemoveFromGroupDocument = new TypedDocumentString(`
    mutation RemoveFromGroup($group: String!, $people: [ID!]!) {
  removeFromGroup(group: $group, people: $people) {
    errors {
      code
      message
    }
  }
}
    `) as unknown as TypedDocumentString<RemoveFromGroupMutation, RemoveFromGroupMutationVariables>;
export const DeleteGroupDocument = new TypedDocumentString(`
    mutation DeleteGroup($group: String!) {
  deleteGroup(group: $group) {
    errors {
      code
      message
    }
  }
}
    `) as unknown as TypedDocumentString<DeleteGroupMutation, DeleteGroupMutationVariables>;
export const ChangePasswordDocument = new TypedDocumentString(`
    mutation ChangePassword($currentPassword: String!, $newPassword: String!) {
  changePassword(currentPassword: $currentPassword, newPassword: $newPassword) {
    errors {
      code
      message
    }
  }
}
    `) as unknown as TypedDocumentString<ChangePasswordMutation, ChangePasswordMutationVariables>;
export const MySessionsDocument = new TypedDocumentString(`
    query MySessions {
  mySessions {
    id
    browser
    address
    current
    createdAt
    expiresAt
  }
}
    `) as unknown as TypedDocumentString<MySessionsQuery, MySessionsQueryVariables>;
export const EndSessionDocument = new TypedDocumentString(`
    mutation EndSession($id: ID) {
  endSession(id: $id) {
    errors {
      code
      message
    }
  }
}
    `) as unknown as TypedDocumentString<EndSessionMutation, EndSessionMutationVariables>;
export const PreviewPolicyDocument = new TypedDocumentString(`
    query PreviewPolicy($project: String!, $kind: ResourceKind!, $name: String!, $security: SecurityInput, $source: String, $after: String) {
  previewPolicy(
    project: $project
    kind: $kind
    name: $name
    security: $security
    source: $source
    first: 10
    after: $after
  ) {
    errors {
      message
    }
    warnings {
      message
    }
    checkedUsers
    affectedUsers
    users {
      nodes {
        user {
          id
          email
          name
        }
        changes {
          tool {
            name
          }
          before
          after
          approvers
          through
        }
      }
      pageInfo {
        endCursor
        hasNextPage
      }
    }
  }
}
    `) as unknown as TypedDocumentString<PreviewPolicyQuery, PreviewPolicyQueryVariables>;
export const PolicyChoicesDocument = new TypedDocumentString(`
    query PolicyChoices($project: String!, $kind: ResourceKind!, $name: String!) {
  policyChoices(project: $project, kind: $kind, name: $name) {
    groups
    people {
      email
    }
    tools {
      name
      arguments {
        name
        text
      }
    }
  }
}
    `) as unknown as TypedDocumentString<PolicyChoicesQuery, PolicyChoicesQueryVariables>;
export const PolicyGridDocument = new TypedDocumentString(`
    query PolicyGrid($project: String!, $kind: ResourceKind!, $name: String!, $security: SecurityInput, $agent: String!, $search: String, $after: String, $toolsAfter: String) {
  policyGrid(
    project: $project
    kind: $kind
    name: $name
    security: $security
    agent: $agent
    search: $search
    first: 20
    after: $after
    toolsAfter: $toolsAfter
  ) {
    tools {
      nodes {
        name
        path
      }
      pageInfo {
        endCursor
        hasNextPage
      }
    }
    rows {
      nodes {
        user {
          id
          email
          name
        }
        verdicts
      }
      pageInfo {
        endCursor
        hasNextPage
      }
    }
  }
}
    `) as unknown as TypedDocumentString<PolicyGridQuery, PolicyGridQueryVariables>;
export const ExplainDocument = new TypedDocumentString(`
    query Explain($project: String!, $user: PolicyUserInput!, $tool: String!, $arguments: JSON, $agent: String, $flow: String, $mcpServer: String) {
  explain(
    project: $project
    user: $user
    tool: $tool
    arguments: $arguments
    agent: $agent
    flow: $flow
    mcpServer: $mcpServer
  ) {
    decision
    rule
    reason
    attributes
    obstacle {
      ...Obstacle
    }
    policy {
      decision
      rule
      reason
    }
  }
}
    fragment Obstacle on Obstacle {
  kind
  reason
  resource
}`) as unknown as TypedDocumentString<ExplainQuery, ExplainQueryVariables>;
export const UserToolsDocument = new TypedDocumentString(`
    query UserTools($project: String!, $user: PolicyUserInput!, $agent: String, $flow: String, $mcpServer: String, $includeDenied: Boolean!, $search: String, $after: String) {
  userTools(
    project: $project
    user: $user
    agent: $agent
    flow: $flow
    mcpServer: $mcpServer
    includeDenied: $includeDenied
    search: $search
    after: $after
  ) {
    nodes {
      tool {
        name
        path
      }
      decision
      rule
      reason
      obstacle {
        ...Obstacle
      }
    }
    pageInfo {
      endCursor
      hasNextPage
    }
  }
}
    fragment Obstacle on Obstacle {
  kind
  reason
  resource
}`) as unknown as TypedDocumentString<UserToolsQuery, UserToolsQueryVariables>;
export const SetSecurityDocument = new TypedDocumentString(`
    mutation SetSecurity($project: String!, $kind: ResourceKind!, $name: String!, $version: Int!, $security: SecurityInput) {
  setSecurity(
    project: $project
    kind: $kind
    name: $name
    version: $version
    security: $security
  ) {
    errors {
      code
      message
    }
  }
}
    `) as unknown as TypedDocumentString<SetSecurityMutation, SetSecurityMutationVariables>;
export const VariablesDocument = new TypedDocumentString(`
    query Variables($project: String!, $after: String) {
  variables(project: $project, after: $after) {
    nodes {
      name
      updatedAt
      dependants
    }
    pageInfo {
      endCursor
      hasNextPage
    }
  }
}
    `) as unknown as TypedDocumentString<VariablesQuery, VariablesQueryVariables>;
export const EmbeddedUsersDocument = new TypedDocumentString(`
    query EmbeddedUsers($project: String!, $search: String, $after: String) {
  embeddedUsers(project: $project, search: $search, after: $after) {
    nodes {
      id
      externalUserId
      customerId
      suspended
      createdAt
      connections {
        connector
        state
      }
    }
    pageInfo {
      endCursor
      hasNextPage
    }
  }
}
    `) as unknown as TypedDocumentString<EmbeddedUsersQuery, EmbeddedUsersQueryVariables>;
export const SetVariableDocument = new TypedDocumentString(`
    mutation SetVariable($project: String!, $name: String!, $value: String) {
  setVariables(project: $project, variables: [{name: $name, value: $value}]) {
    errors {
      code
      message
    }
  }
}
    `) as unknown as TypedDocumentString<SetVariableMutation, SetVariableMutationVariables>;
export const DisconnectEmbeddedUserDocument = new TypedDocumentString(`
    mutation DisconnectEmbeddedUser($project: String!, $externalUserId: String!, $customerId: String) {
  disconnectEmbeddedUser(
    project: $project
    externalUserId: $externalUserId
    customerId: $customerId
  ) {
    errors {
      code
      message
    }
  }
}
    `) as unknown as TypedDocumentString<DisconnectEmbeddedUserMutation, DisconnectEmbeddedUserMutationVariables>;
export const EraseEmbeddedUserDocument = new TypedDocumentString(`
    mutation EraseEmbeddedUser($project: String!, $externalUserId: String!, $customerId: String) {
  eraseEmbeddedUser(
    project: $project
    externalUserId: $externalUserId
    customerId: $customerId
  ) {
    errors {
      code
      message
    }
  }
}
    `) as unknown as TypedDocumentString<EraseEmbeddedUserMutation, EraseEmbeddedUserMutationVariables>;
export const EraseCustomerDocument = new TypedDocumentString(`
    mutation EraseCustomer($project: String!, $customerId: String!) {
  eraseCustomer(project: $project, customerId: $customerId) {
    errors {
      code
      message
    }
  }
}
    `) as unknown as TypedDocumentString<EraseCustomerMutation, EraseCustomerMutationVariables>;
export const ResourceDocument = new TypedDocumentString(`
    query Resource($project: String!, $kind: ResourceKind!, $name: String!) {
  resource(project: $project, kind: $kind, name: $name) {
    ...Editable
  }
}
    fragment Editable on Resource {
  kind
  name
  file
  version
  updatedAt
  source
  keys
  code
  secretsSet
  dependants
  ... on Connector {
    trust {
      content
      destination
    }
  }
  policyWarnings {
    message
  }
  security {
    access
    agents
    askDestructive
    afterUntrusted
    include {
      ...Rule
    }
    exclude {
      ...Rule
    }
    ask {
      ...Rule
    }
  }
}
fragment Rule on ToolRule {
  if
  names
  readOnly
  arguments
  remember
  approvers
  expires
}`) as unknown as TypedDocumentString<ResourceQuery, ResourceQueryVariables>;
export const ResourcesDocument = new TypedDocumentString(`
    query Resources($project: String!, $kind: ResourceKind!, $after: String) {
  resources(project: $project, kind: $kind, after: $after) {
    nodes {
      name
      keys
      version
      updatedAt
      security {
        access
      }
    }
    pageInfo {
      endCursor
      hasNextPage
    }
  }
}
    `) as unknown as TypedDocumentString<ResourcesQuery, ResourcesQueryVariables>;
export const ResourceNamesDocument = new TypedDocumentString(`
    query ResourceNames($project: String!, $kind: ResourceKind!) {
  resources(project: $project, kind: $kind, first: 200) {
    nodes {
      name
    }
  }
}
    `) as unknown as TypedDocumentString<ResourceNamesQuery, ResourceNamesQueryVariables>;
export const ToolPathsDocument = new TypedDocumentString(`
    query ToolPaths($project: String!) {
  connectors(project: $project) {
    nodes {
      toolsPath
      displayName
      tools(first: 200, state: active) {
        nodes {
          path
        }
      }
    }
  }
  resources(project: $project, kind: function, first: 200) {
    nodes {
      name
    }
  }
}
    `) as unknown as TypedDocumentString<ToolPathsQuery, ToolPathsQueryVariables>;
export const ValidateDocument = new TypedDocumentString(`
    query Validate($project: String!, $kind: ResourceKind!, $name: String!, $source: String!, $code: String) {
  validateResource(
    project: $project
    kind: $kind
    name: $name
    source: $source
    code: $code
  ) {
    errors {
      message
      file
      line
      column
    }
    warnings {
      message
      file
      line
      column
    }
  }
}
    `) as unknown as TypedDocumentString<ValidateQuery, ValidateQueryVariables>;
export const RevisionsDocument = new TypedDocumentString(`
    query Revisions($project: String!, $kind: ResourceKind!, $name: String!, $after: String) {
  revisions(project: $project, kind: $kind, name: $name, first: 20, after: $after) {
    nodes {
      version
      author
      origin
      createdAt
      diff
      keys
      keysBefore
    }
    pageInfo {
      endCursor
      hasNextPage
    }
  }
}
    `) as unknown as TypedDocumentString<RevisionsQuery, RevisionsQueryVariables>;
export const DeletedResourcesDocument = new TypedDocumentString(`
    query DeletedResources($project: String!, $kind: ResourceKind!, $after: String) {
  deletedResources(project: $project, kind: $kind, first: 20, after: $after) {
    nodes {
      name
      author
      deletedAt
    }
    pageInfo {
      endCursor
      hasNextPage
    }
  }
}
    `) as unknown as TypedDocumentString<DeletedResourcesQuery, DeletedResourcesQueryVariables>;
export const PreviewRollBackDocument = new TypedDocumentString(`
    query PreviewRollBack($project: String!, $kind: ResourceKind!, $name: String!, $toVersion: Int!) {
  previewRollBack(
    project: $project
    kind: $kind
    name: $name
    toVersion: $toVersion
  ) {
    errors {
      message
    }
    warnings {
      message
    }
  }
}
    `) as unknown as TypedDocumentString<PreviewRollBackQuery, PreviewRollBackQueryVariables>;
export const SaveResourceDocument = new TypedDocumentString(`
    mutation SaveResource($project: String!, $kind: ResourceKind!, $name: String!, $version: Int!, $source: String!, $code: String) {
  saveResource(
    project: $project
    kind: $kind
    name: $name
    version: $version
    source: $source
    code: $code
  ) {
    errors {
      code
      message
    }
  }
}
    `) as unknown as TypedDocumentString<SaveResourceMutation, SaveResourceMutationVariables>;
export const UpdateResourceDocument = new TypedDocumentString(`
    mutation UpdateResource($project: String!, $kind: ResourceKind!, $name: String!, $version: Int, $values: JSON!) {
  updateResource(
    project: $project
    kind: $kind
    name: $name
    version: $version
    values: $values
  ) {
    errors {
      code
      message
    }
    warnings {
      message
    }
  }
}
    `) as unknown as TypedDocumentString<UpdateResourceMutation, UpdateResourceMutationVariables>;
export const RollBackDocument = new TypedDocumentString(`
    mutation RollBack($project: String!, $kind: ResourceKind!, $name: String!, $version: Int!, $toVersion: Int!) {
  rollBackResource(
    project: $project
    kind: $kind
    name: $name
    version: $version
    toVersion: $toVersion
  ) {
    errors {
      code
      message
    }
    warnings {
      message
    }
  }
}
    `) as unknown as TypedDocumentString<RollBackMutation, RollBackMutationVariables>;
export const DeleteResourceDocument = new TypedDocumentString(`
    mutation DeleteResource($project: String!, $kind: ResourceKind!, $name: String!, $version: Int!) {
  deleteResource(project: $project, kind: $kind, name: $name, version: $version) {
    errors {
      code
      message
    }
  }
}
    `) as unknown as TypedDocumentString<DeleteResourceMutation, DeleteResourceMutationVariables>;
export const ServiceTokensDocument = new TypedDocumentString(`
    query ServiceTokens($project: String!, $after: String) {
  tokens: serviceTokens(project: $project, after: $after) {
    ...TokenPage
  }
}
    fragment TokenPage on ApiTokenConnection {
  nodes {
    id
    name
    scopes
    project
    createdBy
    lastUsedAt
    expiresAt
  }
  pageInfo {
    endCursor
    hasNextPage
  }
}`) as unknown as TypedDocumentString<ServiceTokensQuery, ServiceTokensQueryVariables>;
export const OrganisationTokensDocument = new TypedDocumentString(`
    query OrganisationTokens($after: String) {
  tokens: organisationTokens(after: $after) {
    ...TokenPage
  }
}
    fragment TokenPage on ApiTokenConnection {
  nodes {
    id
    name
    scopes
    project
    createdBy
    lastUsedAt
    expiresAt
  }
  pageInfo {
    endCursor
    hasNextPage
  }
}`) as unknown as TypedDocumentString<OrganisationTokensQuery, OrganisationTokensQueryVariables>;
export const PersonalTokensDocument = new TypedDocumentString(`
    query PersonalTokens($person: ID!, $after: String) {
  tokens: personalTokens(person: $person, after: $after) {
    ...TokenPage
  }
}
    fragment TokenPage on ApiTokenConnection {
  nodes {
    id
    name
    scopes
    project
    createdBy
    lastUsedAt
    expiresAt
  }
  pageInfo {
    endCursor
    hasNextPage
  }
}`) as unknown as TypedDocumentString<PersonalTokensQuery, PersonalTokensQueryVariables>;
export const MyTokensDocument = new TypedDocumentString(`
    query MyTokens($after: String) {
  tokens: myTokens(after: $after) {
    ...TokenPage
  }
}
    fragment TokenPage on ApiTokenConnection {
  nodes {
    id
    name
    scopes
    project
    createdBy
    lastUsedAt
    expiresAt
  }
  pageInfo {
    endCursor
    hasNextPage
  }
}`) as unknown as TypedDocumentString<MyTokensQuery, MyTokensQueryVariables>;
export const CreateServiceTokenDocument = new TypedDocumentString(`
    mutation CreateServiceToken($project: String!, $input: TokenInput!) {
  createServiceToken(project: $project, input: $input) {
    errors {
      code
      message
    }
    secret
  }
}
    `) as unknown as TypedDocumentString<CreateServiceTokenMutation, CreateServiceTokenMutationVariables>;
export const CreateOrganisationTokenDocument = new TypedDocumentString(`
    mutation CreateOrganisationToken($input: TokenInput!) {
  createOrganisationToken(input: $input) {
    errors {
      code
      message
    }
    secret
  }
}
    `) as unknown as TypedDocumentString<CreateOrganisationTokenMutation, CreateOrganisationTokenMutationVariables>;
export const CreatePersonalTokenDocument = new TypedDocumentString(`
    mutation CreatePersonalToken($slug: String, $input: TokenInput!) {
  createPersonalToken(project: $slug, input: $input) {
    errors {
      code
      message
    }
    secret
  }
}
    `) as unknown as TypedDocumentString<CreatePersonalTokenMutation, CreatePersonalTokenMutationVariables>;
export const RevokeTokenDocument = new TypedDocumentString(`
    mutation RevokeToken($id: ID!) {
  revokeToken(id: $id) {
    errors {
      code
      message
    }
  }
}
    `) as unknown as TypedDocumentString<RevokeTokenMutation, RevokeTokenMutationVariables>;
export const UsageDocument = new TypedDocumentString(`
    query Usage($project: String!, $from: DateTime!, $interval: UsageInterval!) {
  usage(project: $project, from: $from) {
    calls
    errors
    refusals
    meanLatencyMs
    inputTokens
    cachedInputTokens
    outputTokens
    cost
  }
  usageOverTime(project: $project, from: $from, interval: $interval) {
    start
    calls
    errors
    refusals
    meanLatencyMs
    inputTokens
    cachedInputTokens
    cacheWriteTokens
    outputTokens
  }
}
    `) as unknown as TypedDocumentString<UsageQuery, UsageQueryVariables>;
export const UsageByDocument = new TypedDocumentString(`
    query UsageBy($project: String!, $from: DateTime!, $by: UsageDimension!, $orderBy: UsageOrder!, $after: String) {
  usageBy(
    project: $project
    from: $from
    by: $by
    orderBy: $orderBy
    first: 20
    after: $after
  ) {
    nodes {
      key
      label
      calls
      errors
      refusals
      meanLatencyMs
      inputTokens
      cachedInputTokens
      outputTokens
      cost
    }
    pageInfo {
      endCursor
      hasNextPage
    }
  }
}
    `) as unknown as TypedDocumentString<UsageByQuery, UsageByQueryVariables>;
export const SpendDocument = new TypedDocumentString(`
    query Spend($project: String!, $from: DateTime!, $to: DateTime!, $by: [SpendDimension!]!, $after: String) {
  spend(
    project: $project
    from: $from
    to: $to
    by: $by
    first: 20
    after: $after
  ) {
    nodes {
      customer
      user
      userId
      agent
      model
      day
      modelSteps
      unpricedSteps
      inputTokens
      cachedInputTokens
      outputTokens
      cost
    }
    pageInfo {
      endCursor
      hasNextPage
    }
  }
}
    `) as unknown as TypedDocumentString<SpendQuery, SpendQueryVariables>;
export const BudgetsDocument = new TypedDocumentString(`
    query Budgets($project: String!) {
  resource(project: $project, kind: project, name: "gangway") {
    version
  }
  budgets(project: $project) {
    budget {
      per
      period
      tokens
      cost
    }
    resetsAt
    top {
      key
      label
      used
    }
  }
}
    `) as unknown as TypedDocumentString<BudgetsQuery, BudgetsQueryVariables>;
export const WebhooksDocument = new TypedDocumentString(`
    query Webhooks {
  webhooks {
    id
    url
    events
    project
    withArguments
    enabled
    hasAuthorization
    failures
    waiting
  }
}
    `) as unknown as TypedDocumentString<WebhooksQuery, WebhooksQueryVariables>;
export const WebhookDeliveriesDocument = new TypedDocumentString(`
    query WebhookDeliveries($id: ID!, $after: String) {
  webhookDeliveries(id: $id, first: 10, after: $after) {
    nodes {
      id
      type
      records
      createdAt
      attempts
      outcome
      deliveredAt
    }
    pageInfo {
      endCursor
      hasNextPage
    }
  }
}
    `) as unknown as TypedDocumentString<WebhookDeliveriesQuery, WebhookDeliveriesQueryVariables>;
export const CreateWebhookDocument = new TypedDocumentString(`
    mutation CreateWebhook($input: WebhookInput!) {
  createWebhook(input: $input) {
    errors {
      code
      message
    }
    secret
  }
}
    `) as unknown as TypedDocumentString<CreateWebhookMutation, CreateWebhookMutationVariables>;
export const UpdateWebhookDocument = new TypedDocumentString(`
    mutation UpdateWebhook($id: ID!, $input: WebhookInput!) {
  updateWebhook(id: $id, input: $input) {
    errors {
      code
      message
    }
  }
}
    `) as unknown as TypedDocumentString<UpdateWebhookMutation, UpdateWebhookMutationVariables>;
export const RotateWebhookSecretDocument = new TypedDocumentString(`
    mutation RotateWebhookSecret($id: ID!) {
  rotateWebhookSecret(id: $id) {
    errors {
      code
      message
    }
    secret
  }
}
    `) as unknown as TypedDocumentString<RotateWebhookSecretMutation, RotateWebhookSecretMutationVariables>;
export const TestWebhookDocument = new TypedDocumentString(`
    mutation TestWebhook($id: ID!) {
  testWebhook(id: $id) {
    errors {
      code
      message
    }
  }
}
    `) as unknown as TypedDocumentString<TestWebhookMutation, TestWebhookMutationVariables>;
export const DeleteWebhookDocument = new TypedDocumentString(`
    mutation DeleteWebhook($id: ID!) {
  deleteWebhook(id: $id) {
    errors {
      code
      message
    }
  }
}
    `) as unknown as TypedDocumentString<DeleteWebhookMutation, DeleteWebhookMutationVariables>;