import { z } from 'zod';
import {
  type AgentList,
  type Card,
  type CardAnswer,
  type ConnectionList,
  type ConnectionStatus,
  type ConsentTicket,
  type Conversation,
  type ConversationPage,
  type Disconnection,
  type EmbeddedUserList,
  type EmbeddedUserRef,
  type ErrorBody,
  type ErrorCode,
  errorStatus,
  type FlowRun,
  type FunctionResult,
  type InvokeRequest,
  type Memory,
  type ModelProbe,
  modelProbeStages,
  type ModelProbeStage,
  type TokenReply,
  type TokenRequest,
  runtimeScopes,
  type ToolList,
} from '#contracts';

/* Each schema `satisfies` the type that the code uses, so the compiler notices when they part. */

const text = z.string();
const time = z.iso.datetime();
const object = z.record(z.string(), z.unknown());
const runStatus = z.enum(['running', 'waiting', 'done', 'failed', 'stopped']);

const grantState = z.enum(['connected', 'needs_reconnect', 'provider_unavailable']);
const userRef = z.object({
  external_user_id: text,
  customer_id: text.optional(),
}) satisfies z.ZodType<EmbeddedUserRef>;

const errorBody = z.object({
  code: z.enum(Object.keys(errorStatus) as ErrorCode[]),
  message: text.describe('Names the cause and the remedy.'),
  retryAfterSeconds: z.int().optional(),
  connector: text.optional().describe('With authorization_required: the slug to connect.'),
  cardId: text.optional().describe('With approval_required: the card to answer.'),
  url: text.optional().describe('A page where the person can connect or approve, once signed in.'),
  capability: z
    .literal('sampling')
    .optional()
    .describe('What a re-export client would have to offer.'),
}) satisfies z.ZodType<ErrorBody>;

const server = z.object({
  slug: text,
  displayName: text,
  status: z.enum(['connected', 'not_connected', 'needs_reconnect', 'listing', 'unavailable']),
  connectable: z.boolean().describe('Whether each user connects their own account.'),
  grant: z
    .object({
      state: grantState,
      account: text.optional(),
      scopes: z.array(text),
      connectedAt: time,
      lapsesAt: time.optional(),
    })
    .optional(),
});

const anyCard = z.looseObject({
  id: text,
  state: z.enum(['pending', 'accepted', 'declined', 'dismissed', 'cancelled', 'expired']),
  expiresAt: time,
  displayName: text,
});
const card = z.discriminatedUnion('kind', [
  anyCard.extend({
    kind: z.literal('connect'),
    connector: text,
    reason: z.enum(['not_connected', 'needs_reconnect', 'more_access']),
    scopes: z.array(text).optional(),
  }),
  anyCard.extend({
    kind: z.literal('approval'),
    path: text,
    name: text,
    connector: text.optional(),
    arguments: object,
  }),
  anyCard.extend({
    kind: z.literal('question'),
    connector: text,
    question: z.discriminatedUnion('mode', [
      z.object({ mode: z.literal('form'), message: text, requestedSchema: object }),
      z.object({ mode: z.literal('url'), message: text, url: text }),
    ]),
    content: object.optional(),
  }),
]) satisfies z.ZodType<Card>;

const conversationSummary = z.object({ id: text, title: text, agent: text, updatedAt: time });
const message = z
  .looseObject({ id: text, role: text, parts: z.array(z.looseObject({ type: text })) })
  .describe("The AI SDK's UIMessage.");

export const schemas = {
  Error: z.object({ error: errorBody }),
  TokenRequest: z.object({
    external_user_id: text.optional().describe('Without it, the token is anonymous.'),
    customer_id: text.optional(),
    attributes: object.optional(),
    scopes: z.array(z.enum(runtimeScopes)).optional(),
    ttl_seconds: z.int().optional(),
  }) satisfies z.ZodType<TokenRequest>,
  Token: z.object({
    access_token: text,
    expires_in: z.int(),
    runtime_url: text,
  }) satisfies z.ZodType<TokenReply>,
  Continuation: z.object({ previous_token: text }),
  UserList: z.object({
    users: z.array(
      z.object({
        id: text,
        external_user_id: text,
        customer_id: text.nullable(),
        suspended: z.boolean(),
        created_at: time,
        connections: z.array(z.object({ connector: text, state: grantState, connected_at: time })),
      }),
    ),
    next_cursor: text.optional(),
  }) satisfies z.ZodType<EmbeddedUserList>,
  UserRef: userRef,
  UserDisconnection: userRef.extend({ connector: text.optional() }),
  CustomerRef: z.object({ customer_id: text }),
  Disconnected: z.object({ disconnected: z.int() }),
  Erased: z.object({ erased: z.int() }),
  ToolList: z.object({
    tools: z.array(z.object({ path: text, name: text, description: text, inputSchema: object })),
    servers: z.array(server),
  }) satisfies z.ZodType<ToolList>,
  InvokeRequest: z.object({
    path: text,
    arguments: object.optional(),
  }) satisfies z.ZodType<InvokeRequest>,
  ToolResult: z.object({
    content: z.array(z.looseObject({ type: text })).describe('MCP content blocks.'),
    structuredContent: z.unknown().optional(),
    isError: z.boolean(),
    truncated: z.boolean().optional(),
    sessionLost: z
      .boolean()
      .optional()
      .describe('What the server kept from earlier calls is gone.'),
    logs: z.array(text).optional().describe('What a function printed, for project admins.'),
  }) satisfies z.ZodType<FunctionResult>,
  ConnectionList: z.object({ connections: z.array(server) }) satisfies z.ZodType<ConnectionList>,
  Connection: server.extend({
    consent: z
      .object({
        state: z.enum(['pending', 'connected', 'failed', 'expired']),
        message: text.optional(),
      })
      .optional(),
  }) satisfies z.ZodType<ConnectionStatus>,
  ConsentTicket: z.object({
    ticket: text,
    consentId: text,
    popupUrl: text,
    expiresAt: time,
  }) satisfies z.ZodType<ConsentTicket>,
  Disconnection: z.object({
    revocation: z.enum(['revoked', 'failed', 'unsupported', 'no_grant']),
  }) satisfies z.ZodType<Disconnection>,
  Card: card,
  CardAnswer: z.object({
    action: z.enum(['accept', 'decline', 'dismiss']),
    content: object.optional().describe('The form values for a question.'),
  }) satisfies z.ZodType<CardAnswer>,
  MemoryList: z.object({
    memories: z.array(z.object({ id: text, text, createdAt: time }) satisfies z.ZodType<Memory>),
  }),
  FlowRunRequest: z.object({ input: object.optional() }),
  FlowRun: z.object({
    id: text,
    flow: text,
    status: runStatus,
    createdAt: time,
    input: object,
    steps: z.array(
      z.object({
        id: text,
        status: z.enum(['done', 'skipped', 'failed']),
        output: z.unknown().optional(),
        error: errorBody.optional(),
        sessionLost: z.boolean().optional(),
      }),
    ),
    cards: z.array(card.and(z.looseObject({ url: text }))),
    output: z.unknown().optional(),
    error: errorBody.optional(),
  }) satisfies z.ZodType<FlowRun>,
  ChatRequest: z.looseObject({
    id: text.describe('The conversation.'),
    messages: z
      .array(message.partial({ id: true }))
      .describe('Only the newest user message counts.'),
    agent: text.optional(),
  }),
  AgentList: z.object({
    project: z.object({ displayName: text }),
    agents: z.array(
      z.object({
        name: text,
        displayName: text,
        description: text.optional(),
        model: text.optional(),
      }),
    ),
    suggestedPrompts: z.array(z.object({ prompt: text, agent: text.optional() })),
  }) satisfies z.ZodType<AgentList>,
  ConversationPage: z.object({
    conversations: z.array(conversationSummary),
    nextCursor: text.optional(),
  }) satisfies z.ZodType<ConversationPage>,
  ConversationSummary: conversationSummary,
  Conversation: conversationSummary.extend({
    status: runStatus,
    messages: z.array(message),
    nextCursor: text.optional(),
  }) satisfies z.ZodType<Conversation<unknown>>,
  ModelProbe: z.object({
    ok: z.boolean(),
    stages: z
      .array(
        z.object({
          name: z.enum(Object.keys(modelProbeStages) as ModelProbeStage['name'][]),
          error: errorBody.optional(),
          durationMs: z.number(),
          providerModel: text.optional(),
          inputTokens: z.number().optional(),
          cachedInputTokens: z.number().optional(),
          cacheWriteTokens: z.number().optional(),
          outputTokens: z.number().optional(),
          cost: z.number().optional(),
        }),
      )
      .describe('Up to the first that failed.'),
    learned: z.array(text).describe('How the model differs from what Gangway presumes.'),
  }) satisfies z.ZodType<ModelProbe>,
  Rename: z.object({ title: text }),
};

export type SchemaName = keyof typeof schemas;
