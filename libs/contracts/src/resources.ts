import type { AuthMode } from './auth-modes/index.ts';
import type { JsonObject } from './json.ts';
import type { DriverName } from './tool-paths.ts';

export const resourceKinds = [
  'project',
  'connector',
  'model',
  'agent',
  'function',
  'flow',
  'mcp_server',
] as const;
export type ResourceKind = (typeof resourceKinds)[number];

/** `connector/linear`, `function/myapp/list-shifts`. `gangway.yaml` is `project/gangway`. */
export type ResourceKey = `${ResourceKind}/${string}`;

/** A resource as its author wrote it. `code` is a function's JavaScript. */
export interface ResourceSource {
  kind: ResourceKind;
  name: string;
  source: string;
  code?: string;
}

export interface Problem {
  severity: 'error' | 'warning';
  /** Relative to the project folder. */
  file: string;
  line?: number;
  column?: number;
  message: string;
}

/*
 * Specs are resources after validation: overrides and defaults applied, durations in milliseconds.
 * Strings marked as templates are rendered only in the control plane, for a lease.
 */

export interface ToolRuleSpec {
  if: string;
  names?: string[];
  readOnly?: boolean;
  arguments?: JsonObject;
}

export interface SecuritySpec {
  access?: string;
  agents?: string[];
  include: ToolRuleSpec[];
  exclude: ToolRuleSpec[];
  ask: ToolRuleSpec[];
  askDestructive: boolean;
}

export interface SuggestedPrompt {
  prompt: string;
  agent?: string;
}

export interface ProjectSpec {
  displayName?: string;
  aiInstructions?: string;
  env: Record<string, string>;
  /** Each has an `email`; the other keys are attributes. */
  mockUsers: ({ email: string } & JsonObject)[];
  embedOrigins: string[];
  suggestedPrompts: SuggestedPrompt[];
  /** Conversations idle for longer are deleted. Unset keeps them. */
  conversationRetentionMs?: number;
}

export type TokenAuthMethod =
  'none' | 'client_secret_basic' | 'client_secret_post' | 'private_key_jwt';

export interface OAuthSpec {
  /** Template. */
  clientId?: string;
  /** Template. */
  clientSecret?: string;
  /** Template: a PEM key for `private_key_jwt`. */
  privateKey?: string;
  scopes?: string[];
  /** The most that a step-up may ask for. Unset allows whatever the server names. */
  maxScopes?: string[];
  authorizationParams: Record<string, string>;
  /** Replaces the RFC 8707 `resource`; `false` leaves it out. */
  resource?: string | false;
  issuer?: string;
  tokenAuthMethod?: TokenAuthMethod;
  /** Manual endpoints, for a server that publishes no metadata. */
  authorizationEndpoint?: string;
  tokenEndpoint?: string;
  /** `dynamic` registers even where a client ID metadata document would do. */
  registration: 'auto' | 'dynamic';
}

export interface ConnectorSpec {
  driver: DriverName;
  /** Template, of `.env` only. */
  url: string;
  displayName: string;
  aiInstructions?: string;
  auth: AuthMode;
  /** Template. */
  token?: string;
  tokenHeader?: string;
  oauth: OAuthSpec;
  /** Values are templates. */
  headers: Record<string, string>;
  /** Whether credentials differ by user: `auth: oauth`, or a header or token that reads `.user`. */
  perUser: boolean;
  /** Unset falls back to the operator's `default_timeout_ms`, then to 60 s. */
  timeoutMs?: number;
  connectTimeoutMs: number;
  maxResultBytes: number;
  enabled: boolean;
  refreshIntervalMs: number;
  liveUpdates: boolean;
  /** Whether a tool is exposed until an admin says otherwise. */
  exposed: 'allow' | 'deny';
  reviewChanges: boolean;
  /** Whether the server may prompt the model of a re-export client. */
  sampling?: boolean;
  /** The category of a tool, by remote name. */
  categories: Record<string, string>;
  security?: SecuritySpec;
}

export type ModelProvider = 'openai_compatible' | 'anthropic' | 'openai' | 'google' | 'bedrock';

/** For a million tokens. Without a price of their own, cached and written tokens cost `input`. */
export interface ModelPrices {
  input: number;
  cachedInput?: number;
  cacheWrite?: number;
  output: number;
}

export interface ModelSpec {
  provider: ModelProvider;
  /** Template, of `.env` only. */
  model: string;
  displayName?: string;
  /** Template, of `.env` only. */
  baseUrl?: string;
  /** Template. */
  apiKey?: string;
  /** Values are templates. */
  headers: Record<string, string>;
  region?: string;
  maxOutputTokens?: number;
  /** Unset, a runtime presumes a window, and learns the real one. */
  contextTokens?: number;
  reasoningEffort?: string;
  temperature?: number;
  /** More fields for each request, in the provider's own spelling. Not a template. */
  extraBody?: JsonObject;
  /** The name of another model. It exists, and following fallbacks never leads in a circle. */
  fallback?: string;
  prices?: ModelPrices;
}

export interface AgentSpec {
  displayName: string;
  description?: string;
  systemPrompt?: string;
  model: string;
  /** Unset gives all that policy allows. */
  tools?: string[];
  taskCreationEnabled: boolean;
  toolLoading: 'auto' | 'all';
  toolOverflow: 'search' | 'fail';
  security?: SecuritySpec;
}

export interface FunctionSpec {
  description: string;
  inputSchema: JsonObject;
  category?: string;
  readOnly: boolean;
  code: string;
  security?: SecuritySpec;
}

/**
 * `if`, `prompt` and strings in `arguments` may read `.input`, `.steps.ID` and `.user`. A string
 * that is a single reference keeps the type of its value.
 */
export type FlowStep = { id: string; if?: string } & (
  { tool: string; arguments: JsonObject } | { agent: string; prompt: string }
);

export interface FlowSpec {
  description?: string;
  inputSchema?: JsonObject;
  steps: FlowStep[];
  security?: SecuritySpec;
}

export interface McpServerSpec {
  displayName: string;
  instructions?: string;
  tools: string[];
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

export type Resource<K extends ResourceKind = ResourceKind> = {
  [Kind in K]: { kind: Kind; name: string; spec: SpecByKind[Kind] };
}[K];

export function resourceKey({ kind, name }: { kind: ResourceKind; name: string }): ResourceKey {
  return `${kind}/${name}`;
}

export const variableNamePattern = /^[A-Za-z_]\w*$/;
