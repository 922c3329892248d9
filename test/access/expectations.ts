/** Who calls, in the order of each row of outcomes below. */
export const callers = [
  'anonymous',
  'member',
  'embedded user',
  "another organisation's admin",
] as const;

/**
 * `ok` is an answer about the caller's own things. `reached` also allows a refusal of the made-up
 * input. Either way the reply must hold nothing of the owner's, whose rows must not change.
 */
export type Outcome =
  'ok' | 'reached' | 'unauthenticated' | 'forbidden' | 'not_found' | 'unavailable';
export type Outcomes = [Outcome, Outcome, Outcome, Outcome];

const open: Outcomes = ['ok', 'ok', 'ok', 'ok'];
/** Open to all, and of use only with a secret of its own. */
const withOwnSecret: Outcomes = ['reached', 'reached', 'reached', 'reached'];
const operator: Outcomes = [
  'unauthenticated',
  'unauthenticated',
  'unauthenticated',
  'unauthenticated',
];
const runtimesOnly: Outcomes = ['unavailable', 'unavailable', 'unavailable', 'unavailable'];
const members: Outcomes = ['unauthenticated', 'reached', 'unauthenticated', 'reached'];
const projectAdmins: Outcomes = ['unauthenticated', 'forbidden', 'unauthenticated', 'not_found'];
/** The other organisation's admin reaches their own organisation, and only that. */
const orgAdmins: Outcomes = ['unauthenticated', 'forbidden', 'unauthenticated', 'reached'];
const orgAdminsById: Outcomes = ['unauthenticated', 'forbidden', 'unauthenticated', 'not_found'];
const ownThings: Outcomes = ['unauthenticated', 'reached', 'reached', 'reached'];
const ownerOnly: Outcomes = ['unauthenticated', 'not_found', 'not_found', 'not_found'];
const projectUsers: Outcomes = ['unauthenticated', 'reached', 'reached', 'not_found'];

const each = (outcomes: Outcomes, names: string, separator = /\s+/) =>
  Object.fromEntries(
    names
      .trim()
      .split(separator)
      .map((name) => [name, outcomes]),
  );
const routes = (outcomes: Outcomes, names: string) => each(outcomes, names, /\s*[\n,]\s*/);

export const graphql: Record<string, Outcomes> = {
  ...each(
    members,
    'me organisation projects myTokens mySessions endSession changePassword createPersonalToken',
  ),
  myClients: members,
  revokeClient: ['unauthenticated', 'not_found', 'unauthenticated', 'not_found'],
  ...each(orgAdmins, 'organisationClients allowedClients setAllowedClients'),
  revokeToken: ['unauthenticated', 'not_found', 'unauthenticated', 'not_found'],
  ...each(
    projectAdmins,
    `auditRecords connector connectors consentStatus deletedResources embeddedUsers explain flowRun
    flowRuns grants policyGrid previewPolicy resource resources revisions serviceTokens budgets spend usage usageBy usageOverTime
    document hasDocument outlineDocument uploadDocument
    policyChoices previewRollBack userTools validateResource variables
    acceptInstructions acceptTools createConnector createConsentTicket createServiceToken deleteResource deploy
    disconnect disconnectEmbeddedUser discoverOAuth eraseCustomer eraseEmbeddedUser probeConnector
    pruneTools refreshTools resetRegistration rollBackResource saveResource setProjectSuspended
    setSecurity setToolExposed setVariables suspendConnector updateConnector updateResource`,
  ),
  ...each(
    orgAdmins,
    `auditRetentionDays groups organisationAuditRecords organisationTokens people person
    personalTokens provisioning webhooks createWebhook singleSignOn testSingleSignOn requireSingleSignOn
    createOrganisationToken createProject deleteGroup deleteOrganisation invitePerson
    removeSingleSignOn renameOrganisation setAuditRetention setOrganisationSuspended setSingleSignOn`,
  ),
  ...each(
    orgAdminsById,
    `webhookDeliveries updateWebhook rotateWebhookSecret testWebhook deleteWebhook
    addToGroup createPasswordResetLink deleteProject removeFromGroup removePerson
    setPersonSuspended updatePerson`,
  ),
};

const bothServers = { ...routes(open, 'GET /healthz, GET /readyz'), 'GET /metrics': operator };

export const controlPlane: Record<string, Outcomes> = {
  ...bothServers,
  'ALL /scim/v2/*': ['unauthenticated', 'forbidden', 'unauthenticated', 'forbidden'],
  ...routes(
    open,
    `GET /, GET /c/:id, GET /connections, GET /memory, GET /allowances, GET /approvals, GET /cards/:id, GET /connect/:slug
    GET /o/:org, GET /o/:org/*, GET /v1/sessions
    GET /sign-in, GET /sign-in/*, GET /console, GET /console/*, GET /embed, GET /embed.js
    GET /link, GET /connectors/oauth/consent, GET /.well-known/jwks.json`,
  ),
  ...routes(
    withOwnSecret,
    `GET /assets/*, GET /graphql, QUERY /graphql, POST /graphql, GET /dev/sign-in, DELETE /v1/session
    GET /v1/sign-in/methods, POST /v1/sign-in/password, POST /v1/sign-in/link
    POST /v1/sign-in/forgot, POST /v1/sign-in/recover
    POST /v1/sign-in/link/accept, GET /v1/sign-in/sso/:org, GET /v1/sign-in/sso/:org/callback
    POST /connectors/oauth/consent/describe, POST /connectors/oauth/consent/continue
    POST /connectors/oauth/consent/cancel, GET /connectors/oauth/callback
    GET /connectors/oauth/clients/:connectorId, POST /link/describe, POST /link/answer`,
  ),
  'GET /v1/session': members,
  ...routes(open, 'GET /authorize/:id, GET /.well-known/oauth-authorization-server'),
  ...routes(
    withOwnSecret,
    'GET /oauth/authorize, POST /oauth/register, POST /oauth/token, POST /oauth/revoke',
  ),
  ...routes(
    ['unauthenticated', 'not_found', 'unauthenticated', 'forbidden'],
    'POST /v1/session/client-requests/:id, POST /v1/session/client-requests/:id/answer',
  ),
  'POST /v1/session/runtime-token': ['unauthenticated', 'reached', 'unauthenticated', 'forbidden'],
  'GET /v1/orgs/:org/audit': orgAdminsById,
  ...routes(
    projectAdmins,
    `POST /v1/orgs/:org/projects/:project/tokens, GET /v1/orgs/:org/projects/:project/spend, GET /v1/orgs/:org/projects/:project/audit
    GET /v1/orgs/:org/projects/:project/users, POST /v1/orgs/:org/projects/:project/users/disconnect
    POST /v1/orgs/:org/projects/:project/users/erase, GET /v1/orgs/:org/projects/:project/approvals
    POST /v1/orgs/:org/projects/:project/customers/erase
    POST /v1/orgs/:org/projects/:project/links, POST /v1/orgs/:org/projects/:project/links/confirm`,
  ),
  'GET /internal/feed': runtimesOnly,
  'POST /internal/*': runtimesOnly,
};

export const runtime: Record<string, Outcomes> = {
  ...bothServers,
  'GET /openapi.json': open,
  'GET /.well-known/oauth-protected-resource/mcp/:name': open,
  'GET /.well-known/oauth-protected-resource/mcp/:org/:project/:name': open,
  'ALL /mcp/:org/:project/:name': ['unauthenticated', 'reached', 'reached', 'unauthenticated'],
  'POST /v1/models/:name/probe': ownerOnly,
  ...routes(
    ownThings,
    `POST /v1/chat, GET /v1/agents, GET /v1/tools, POST /v1/invoke, GET /v1/conversations
    POST /v1/visits/continue, GET /v1/allowances, GET /v1/approvals, POST /v1/runs/resume
    GET /v1/connections, GET /v1/memories, GET /v1/conversations/:id/stream, GET /v1/chat/:id/stream`,
  ),
  ...routes(
    ownerOnly,
    `GET /v1/conversations/:id, PATCH /v1/conversations/:id, DELETE /v1/conversations/:id
    POST /v1/conversations/:id/title
    POST /v1/conversations/:id/stop, GET /v1/cards/:id, POST /v1/cards/:id, DELETE /v1/memories/:id
    GET /v1/attachments/:id, POST /v1/approvals/:id, DELETE /v1/cards/:id
    PATCH /v1/connections/:slug/accounts/:account
    DELETE /v1/connections/:slug/accounts/:account
    DELETE /v1/allowances/:id, GET /v1/flows/:name/runs/:id, POST /v1/flows/:name/runs/:id/stop`,
  ),
  ...routes(
    projectUsers,
    `GET /v1/connections/:slug, POST /v1/connections/:slug, DELETE /v1/connections/:slug
    POST /v1/connections/:slug/accounts, POST /v1/connections/:slug/accounts/:account
    POST /v1/flows/:name/runs, ALL /mcp/:name`,
  ),
};
