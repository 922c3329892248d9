// Written by `npm run generate` from libs/project/src/kinds. Do not edit.
import type { JsonObject } from './json.ts';
import type { FlowStep, MockUser } from './spec-parts.ts';

export const resourceKinds = [
  'project',
  'connector',
  'model',
  'agent',
  'function',
  'flow',
  'mcp_server',
] as const;

/** Offered in an empty chat. */
export interface SuggestedPrompt {
  prompt: string;
  agent?: string;
}

/** A limit on what models may be used for. */
export interface Budget {
  /** Who gets this much, each. */
  per: 'user' | 'customer' | 'project';
  /** In UTC. A week begins on Monday. */
  period: 'day' | 'week' | 'month';
  /** Of input and output, cached or not. */
  tokens?: number;
  /** In the currency of the models' prices. */
  cost?: number;
}

/** What the guard may take on trust of a connector. */
export interface Trust {
  /** Its results cannot steer a model, so they are no source. */
  content?: boolean;
  /** A model may send it what it has read elsewhere. */
  destination?: boolean;
}

/** Who may use a resource, and which of its tools. */
export interface SecuritySpec {
  /** Who may use it. Without this key, nobody may. */
  access?: string;
  /** With any rule here, other tools are denied. */
  include: ToolRuleSpec[];
  /** Denied tools. A match always wins. */
  exclude: ToolRuleSpec[];
  /** Calls that wait for approval. */
  ask: ToolRuleSpec[];
  /** Ask for tools that their server marks destructive. By default, only a connector does. */
  askDestructive: boolean;
  /** For a model's writes, and its reads elsewhere, once it has read a result. The default is ask. */
  afterUntrusted?: 'ask' | 'allow' | 'deny';
  /** The agents that may use it. The default is all. */
  agents?: string[];
}

/** Selects tools, for the users that its condition holds for. */
export interface ToolRuleSpec {
  /** Whom the rule is for. */
  if: string;
  /** Tool names or globs. One that starts with / matches the path. */
  names?: string[];
  /** Selects by the server's readOnlyHint; absent is false. */
  readOnly?: boolean;
  /** Covers only calls with these values. */
  arguments?: JsonObject;
  /** In ask: false forbids "Allow for this chat" and "Always allow". */
  remember?: boolean;
  /** In ask: a condition on who decides. The caller never can. */
  approvers?: string;
  /** In ask: how long the call waits. The default is 15m. */
  expiresMs?: number;
  /** `expiresMs`, as a file has it. */
  expires?: string;
}

/** For a million tokens. Without a price of their own, cached and written tokens cost `input`. */
export interface ModelPrices {
  input: number;
  cachedInput?: number;
  cacheWrite?: number;
  output: number;
}

/** A project's `gangway.yaml`. */
export interface ProjectSpec {
  displayName?: string;
  /** Added to the prompt of every agent. */
  aiInstructions?: string;
  /** Defaults for variables. No secrets. */
  env: Record<string, string>;
  /** People for gangway dev and policy tests. */
  mockUsers: MockUser[];
  /** The origins of the sites that may embed the chat. */
  embedOrigins: string[];
  /** Shown in an empty chat. */
  suggestedPrompts: SuggestedPrompt[];
  /** Whether the chat asks the agent's model for a short title for a new conversation. */
  generatedTitles: boolean;
  /** Which calls' arguments the audit log keeps, sealed. */
  auditArguments: 'writes' | 'all' | 'none';
  /** How long an idle conversation is kept, such as 90d. Without it, for ever. */
  conversationRetentionMs?: number;
  /** Past any of them, a model takes no further step until the period ends. */
  budgets: Budget[];
}

/** An external MCP server or REST API. */
export interface ConnectorSpec {
  driver: 'mcp' | 'openapi';
  /** Shown in the chat and to agents. */
  displayName: string;
  /** An MCP server's Streamable HTTP endpoint, or a REST API's base. May read {{ .env.NAME }}. A template. */
  url: string;
  /** For driver: openapi. The document's URL, or its file, from the project's folder. A template. */
  openapi?: string;
  /** For driver: openapi. Operation ids, globs of them, or tags. Without it, all. */
  operations?: string[];
  /** Starts a stdio server, under gangway dev only. No shell reads it. */
  command?: string;
  /** The arguments of command. A template. */
  args?: string[];
  /** The environment of command. A template. */
  env?: Record<string, string>;
  /** Where command runs. Without it, in the project folder. */
  cwd?: string;
  /** Tells agents when and how to use the server. */
  aiInstructions?: string;
  auth: 'none' | 'token' | 'oauth' | 'oauth_shared' | 'client_credentials';
  /** For auth: token. A template. */
  token?: string;
  /** For a server that wants another than Authorization: Bearer, such as X-Api-Key. */
  tokenHeader?: string;
  /** Sent on every request. Values may read {{ .env.NAME }} and {{ .user.NAME }}. A template. */
  headers: Record<string, string>;
  /** In PEM form, followed by any intermediate certificates. A template. */
  tlsCertificate?: string;
  /** The key of tls_certificate, in PEM form and without a passphrase. A template. */
  tlsPrivateKey?: string;
  /** Trusted for this connector alone, beside the public authorities. In PEM form. A template. */
  tlsCa?: string;
  enabled: boolean;
  /** Whether a newly found tool is exposed. */
  exposed: 'allow' | 'deny';
  /** Withholds new and changed tools and server instructions until an admin accepts them. */
  reviewChanges: boolean;
  /** Lets the server prompt the model of a re-export client, at that client's cost. */
  sampling?: boolean;
  /** How often tools are listed again. */
  refreshIntervalMs: number;
  /** Holds a stream open to hear of changed tools. */
  liveUpdates: boolean;
  /** For each tool call. Without it, the operator's default, or else 60s. */
  timeoutMs?: number;
  /** For connecting and listing tools. */
  connectTimeoutMs: number;
  /** Larger results are truncated for the model. */
  maxResultBytes: number;
  /** By tool name, such as planning. */
  categories: Record<string, string>;
  /** Exempts it from the guard against planted instructions. */
  trust?: Trust;
  /** Who may use it, and for which tools. Without this block, everyone may. */
  security?: SecuritySpec;
  /** Whether credentials differ by user. An MCP server's tools then do too. */
  perUser: boolean;
  /** Of the file that `openapi` names. */
  openapiDigest?: string;
  oauth: {
    /** Of an app that you registered. Without one, Gangway registers itself where the provider allows it. A template. */
    clientId?: string;
    /** A template. */
    clientSecret?: string;
    /** A PEM key, for private_key_jwt. A template. */
    privateKey?: string;
    /** Without any, those that the server names. */
    scopes?: string[];
    /** The most that a step-up may ask for. */
    maxScopes?: string[];
    authorizationParams: Record<string, string>;
    /** Replaces the resource indicator (RFC 8707); false omits it. */
    resource?: string | false;
    /** Accepts metadata that names this issuer. */
    issuer?: string;
    tokenAuthMethod?: 'none' | 'client_secret_basic' | 'client_secret_post' | 'private_key_jwt';
    /** For a server without metadata. */
    authorizationEndpoint?: string;
    /** For a server without metadata. */
    tokenEndpoint?: string;
    /** With dynamic, Gangway registers even where a client ID metadata document would do. */
    registration: 'auto' | 'dynamic';
  };
}

/** A language model that agents use. */
export interface ModelSpec {
  provider: 'anthropic' | 'openai' | 'google' | 'bedrock' | 'openai_compatible';
  /** The provider's name for the model. May read {{ .env.NAME }}. A template. */
  model: string;
  /** Needed for an OpenAI-compatible server. May read {{ .env.NAME }}. A template. */
  baseUrl?: string;
  region?: string;
  /** Usually "{{ .env.NAME }}". A template. */
  apiKey?: string;
  /** Sent on every request. Values may read {{ .env.NAME }} and {{ .user.NAME }}. A template. */
  headers: Record<string, string>;
  /** Shown in the chat. */
  displayName?: string;
  maxOutputTokens?: number;
  /** How much the model can read. Without it, this is learned from the provider. */
  contextTokens?: number;
  /** The provider's word, such as low or high. Without it, the provider chooses. */
  reasoningEffort?: string;
  /** From 0 to 2. Without it, the provider chooses. */
  temperature?: number;
  /** The kinds of file that people may attach. Without it, all that the model reads. */
  attachments?: string[];
  /** More fields for each request, in the provider's spelling. */
  extraBody?: JsonObject;
  /** The model that answers when this one cannot. */
  fallback?: string;
  /** For a million tokens. */
  prices?: ModelPrices;
}

/** A prompt, a model and a list of tools. */
export interface AgentSpec {
  displayName: string;
  /** Shown in the agent picker. */
  description?: string;
  /** The name of one of the project's models. */
  model: string;
  systemPrompt?: string;
  /** Paths. Without this key, all that policy allows. */
  tools?: string[];
  /** Offers tools of the category planning. The chat shows the plan as a checklist. */
  taskCreationEnabled: boolean;
  /** With auto, the model loads the tools of a large set as it needs them. */
  toolLoading: 'auto' | 'all';
  /** What to do past 128 tools. */
  toolOverflow: 'search' | 'fail';
  /** Who may use it, and for which tools. Without this block, everyone may. */
  security?: SecuritySpec;
}

/** A tool written in JavaScript. */
export interface FunctionSpec {
  /** Tells the model what the function does. */
  description: string;
  /** A JSON Schema for the arguments. */
  inputSchema: JsonObject;
  /** Such as planning. */
  category?: string;
  /** What read_only in a policy rule sees. */
  readOnly: boolean;
  /** Who may use it, and for which tools. Without this block, everyone may. */
  security?: SecuritySpec;
  code: string;
}

/** Ordered steps that call tools and agents. */
export interface FlowSpec {
  description?: string;
  /** A JSON Schema for the input. */
  inputSchema?: JsonObject;
  /** Each calls a tool or an agent, in order. */
  steps: FlowStep[];
  /** Who may use it, and for which tools. Without this block, everyone may. */
  security?: SecuritySpec;
}

/** Tools, resources and prompts that runtimes serve at `/mcp/{name}`. */
export interface McpServerSpec {
  displayName: string;
  /** Sent to clients when they connect. */
  instructions?: string;
  /** The paths to serve. A path may end in /*. */
  tools: string[];
  /** With search, clients get search_tools and call_tool in place of the list. With auto they do past 128 tools. */
  toolLoading: 'auto' | 'all' | 'search';
  /** The slugs of the connectors whose resources and apps are served. */
  resources: string[];
  /** The slugs of the connectors whose prompts are served. */
  prompts: string[];
  /** The slugs of the connectors that may ask a client for its folders' paths. */
  roots: string[];
  /** Who may use it, and for which tools. Without this block, everyone may. */
  security?: SecuritySpec;
}

export interface SpecByKind {
  project: ProjectSpec;
  connector: ConnectorSpec;
  model: ModelSpec;
  agent: AgentSpec;
  function: FunctionSpec;
  flow: FlowSpec;
  mcp_server: McpServerSpec;
}
