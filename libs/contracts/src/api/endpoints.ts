import { type RuntimeScope, runtimeScopes } from '../tokens.ts';
import type { Bodies } from './bodies.ts';

export interface Endpoint {
  /** The method and the path. */
  route: string;
  /** Another path for it, which the document leaves out. */
  alias?: string;
  summary: string;
  /** Any one of them is enough. */
  scopes?: RuntimeScope[];
  /** Descriptions, by parameter name. */
  query?: Record<string, string>;
  idempotent?: boolean;
  body?: keyof Bodies;
  /** With none, the status is 204. */
  reply?: keyof Bodies | 'stream' | 'file';
  status?: number;
}

export function statusOf({ status, reply }: Endpoint): number {
  return status ?? (reply ? 200 : 204);
}

const chat: RuntimeScope[] = ['chat'];
const invoke: RuntimeScope[] = ['invoke'];
const either: RuntimeScope[] = ['chat', 'invoke'];

/** The runtime's REST endpoints, by operation id. */
export const endpoints = {
  chat: {
    route: 'post /v1/chat',
    summary: 'Start or resume a turn',
    scopes: chat,
    body: 'ChatRequest',
    reply: 'stream',
  },
  continueVisit: {
    route: 'post /v1/visits/continue',
    summary: "Give a new anonymous token the identity of the visitor's previous one",
    scopes: [...runtimeScopes],
    body: 'Continuation',
    reply: 'Token',
  },
  listAgents: {
    route: 'get /v1/agents',
    summary: 'List the agents that the caller may chat with',
    scopes: chat,
    reply: 'AgentList',
  },
  listConversations: {
    route: 'get /v1/conversations',
    summary: 'List conversations, newest first',
    scopes: chat,
    query: {
      cursor: 'The nextCursor of the page before.',
      search: 'Whole words, all of which must be in the title, the messages or the answers.',
      pinned: 'With true or false, only those that are pinned, or are not.',
    },
    reply: 'ConversationPage',
  },
  readConversation: {
    route: 'get /v1/conversations/{id}',
    summary: 'Read a conversation',
    scopes: chat,
    query: {
      cursor: 'The nextCursor of the page before, for earlier messages.',
      version: "A message's id, for the branch that holds it in place of the newest.",
      newest: 'With true, the newest turn alone.',
    },
    reply: 'Conversation',
  },
  renameConversation: {
    route: 'patch /v1/conversations/{id}',
    summary: 'Rename or pin a conversation',
    scopes: chat,
    body: 'Rename',
    reply: 'ConversationSummary',
  },
  titleConversation: {
    route: 'post /v1/conversations/{id}/title',
    summary: "Have the agent's model give a short title to a conversation of one message",
    scopes: chat,
    reply: 'ConversationSummary',
  },
  deleteConversation: {
    route: 'delete /v1/conversations/{id}',
    summary: 'Delete a conversation',
    scopes: chat,
  },
  rejoinTurn: {
    route: 'get /v1/conversations/{id}/stream',
    // Where a stock `useChat` looks.
    alias: '/v1/chat/{id}/stream',
    summary: 'Rejoin the running turn; 204 if there is none',
    scopes: chat,
    reply: 'stream',
  },
  stopTurn: {
    route: 'post /v1/conversations/{id}/stop',
    summary: 'Stop the running turn',
    scopes: chat,
    query: { messageId: "Stops nothing but this message's turn." },
  },
  readAttachment: {
    route: 'get /v1/attachments/{id}',
    summary: "Download a file of one of the caller's messages",
    scopes: chat,
    reply: 'file',
  },
  listTools: {
    route: 'get /v1/tools',
    summary: 'List the tools that an agent is offered for the caller',
    scopes: either,
    query: {
      agent: 'Defaults to analyst. With api, or with no chat scope, it lists what invoke can call.',
      portable: "With true, schemas are rewritten to what models' APIs accept.",
    },
    reply: 'ToolList',
  },
  invoke: {
    route: 'post /v1/invoke',
    summary: 'Call one tool',
    scopes: invoke,
    idempotent: true,
    body: 'InvokeRequest',
    reply: 'ToolResult',
  },
  listConnections: {
    route: 'get /v1/connections',
    summary: "List the caller's connectors",
    scopes: either,
    reply: 'ConnectionList',
  },
  readConnection: {
    route: 'get /v1/connections/{slug}',
    summary: 'Read the status of one connector',
    scopes: either,
    query: { consent: "A ticket's consentId, to learn how that attempt stands." },
    reply: 'Connection',
  },
  connect: {
    route: 'post /v1/connections/{slug}',
    summary: 'Get a ticket for the consent popup',
    scopes: either,
    reply: 'ConsentTicket',
  },
  disconnect: {
    route: 'delete /v1/connections/{slug}',
    summary: "Disconnect all of the caller's accounts there",
    scopes: either,
    reply: 'Disconnection',
  },
  addAccount: {
    route: 'post /v1/connections/{slug}/accounts',
    summary: 'Get a ticket to connect one more account',
    scopes: either,
    reply: 'ConsentTicket',
  },
  reconnectAccount: {
    route: 'post /v1/connections/{slug}/accounts/{account}',
    summary: 'Get a ticket to connect an account again, by its id or name',
    scopes: either,
    reply: 'ConsentTicket',
  },
  changeAccount: {
    route: 'patch /v1/connections/{slug}/accounts/{account}',
    summary: 'Name an account, or make it the default',
    scopes: either,
    body: 'AccountChange',
    reply: 'Connection',
  },
  disconnectAccount: {
    route: 'delete /v1/connections/{slug}/accounts/{account}',
    summary: 'Disconnect one account',
    scopes: either,
    reply: 'Disconnection',
  },
  readCard: { route: 'get /v1/cards/{id}', summary: 'Read a card', scopes: either, reply: 'Card' },
  // The scope `mcp` is not enough: an MCP client must not approve its own calls.
  answerCard: {
    route: 'post /v1/cards/{id}',
    summary: 'Answer or dismiss a card',
    scopes: either,
    body: 'CardAnswer',
    reply: 'Card',
  },
  withdrawCard: {
    route: 'delete /v1/cards/{id}',
    summary: "Withdraw an invoke's card in any state, so that the same call would ask afresh",
    scopes: invoke,
  },
  listApprovals: {
    route: 'get /v1/approvals',
    summary: "List other people's calls that wait for the caller's decision",
    scopes: either,
    query: {
      limit: 'The size of a page, up to 50. With 0, only the total.',
      cursor: 'The nextCursor of the page before.',
    },
    reply: 'ApprovalList',
  },
  decideApproval: {
    route: 'post /v1/approvals/{id}',
    summary: 'Approve or deny one of them',
    scopes: either,
    body: 'ApprovalAnswer',
    reply: 'Approval',
  },
  resumeRuns: {
    route: 'post /v1/runs/resume',
    summary: "Let an embedded user's turns and flow runs go on, whose approvers have decided",
    scopes: either,
    reply: 'Resumed',
  },
  listAllowances: {
    route: 'get /v1/allowances',
    summary: 'List the approvals that the caller has given to last',
    scopes: either,
    reply: 'AllowanceList',
  },
  withdrawAllowance: {
    route: 'delete /v1/allowances/{id}',
    summary: 'Withdraw one of them',
    scopes: either,
  },
  probeModel: {
    route: 'post /v1/models/{name}/probe',
    summary: "Test a model with a short conversation. Only for the project's admins",
    scopes: chat,
    reply: 'ModelProbe',
  },
  listMemories: {
    route: 'get /v1/memories',
    summary: 'List what agents remember of the caller',
    scopes: either,
    reply: 'MemoryList',
  },
  deleteMemory: { route: 'delete /v1/memories/{id}', summary: 'Forget one memory', scopes: either },
  startFlow: {
    route: 'post /v1/flows/{name}/runs',
    summary: 'Start a flow run',
    scopes: invoke,
    idempotent: true,
    query: { wait: 'Seconds, up to 60, to wait for the run to end or pause.' },
    body: 'FlowRunRequest',
    reply: 'FlowRun',
    status: 201,
  },
  readFlowRun: {
    route: 'get /v1/flows/{name}/runs/{id}',
    summary: 'Read a flow run',
    scopes: invoke,
    reply: 'FlowRun',
  },
  stopFlowRun: {
    route: 'post /v1/flows/{name}/runs/{id}/stop',
    summary: 'Stop a flow run',
    scopes: invoke,
  },
} satisfies Record<string, Endpoint>;

const project = '/v1/orgs/{org}/projects/{project}';

/** The control plane's endpoints for a host's backend. They take a service token. */
export const hostEndpoints: Record<string, Endpoint> = {
  createToken: {
    route: `post ${project}/tokens`,
    summary: 'Get an access token for one of your users',
    body: 'TokenRequest',
    reply: 'Token',
  },
  createLink: {
    route: `post ${project}/links`,
    summary: 'Get a single-use link at which one of your users connects or approves',
    body: 'LinkRequest',
    reply: 'Link',
  },
  confirmLink: {
    route: `post ${project}/links/confirm`,
    summary: 'Say who has finished a connect link, so that its grant can be used',
    body: 'LinkConfirmation',
    reply: 'LinkConfirmed',
  },
  listUsers: {
    route: `get ${project}/users`,
    summary: 'List your users and their connections',
    query: {
      customer_id: 'Only the users of this customer.',
      search: 'Text to look for in either id.',
      limit: 'The size of a page.',
      cursor: 'The next_cursor of the page before.',
    },
    reply: 'UserList',
  },
  listHostApprovals: {
    route: `get ${project}/approvals`,
    summary: "List your users' calls that wait for an approver, or for you to resume their caller",
    query: {
      customer_id: 'Only the calls of this customer.',
      limit: 'The size of a page, up to 50.',
      cursor: 'The next_cursor of the page before.',
    },
    reply: 'HostApprovalList',
  },
  disconnectUser: {
    route: `post ${project}/users/disconnect`,
    summary: "Delete a user's grants, or the one for a connector",
    body: 'UserDisconnection',
    reply: 'Disconnected',
  },
  eraseUser: {
    route: `post ${project}/users/erase`,
    summary: "Erase a user's grants, conversations, memory and tokens",
    body: 'UserRef',
    reply: 'Erased',
  },
  eraseCustomer: {
    route: `post ${project}/customers/erase`,
    summary: 'Erase every user of a customer',
    body: 'CustomerRef',
    reply: 'Erased',
  },
};
