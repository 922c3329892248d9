import { z } from 'zod';
import type { GrantSummary, ServerStatus } from '../connections.ts';
import type {
  AgentSpec,
  Budget,
  FlowSpec,
  FunctionSpec,
  McpServerSpec,
  ModelSpec,
  SuggestedPrompt,
} from '../resources.ts';
import type { ServerSummary } from '../runtime-api.ts';
import type { AccessRule } from '../rules.ts';
import type { TokenReply } from '../tokens.ts';
import type { DriverName } from '../tool-paths.ts';
import type { UserAttributes, UserKind } from '../users.ts';
import { runtimeOperation, userOperation } from './operation.ts';

type Named<Spec> = Omit<Spec, 'security'> & { name: string };

export interface RuntimeConnector {
  id: string;
  slug: string;
  driver: DriverName;
  displayName: string;
  aiInstructions?: string;
  /** Whether each user connects their own account. */
  connectable: boolean;
  /** The longest wait for a call's answer or progress, and the longest in all. */
  timeoutMs: number;
  maxTimeoutMs: number;
  connectTimeoutMs: number;
  maxResultBytes: number;
  categories: Record<string, string>;
  sampling?: boolean;
  /** Whether an `mcp_server` passes its MCP Apps on. */
  apps?: boolean;
}

export type RuntimeModel = Named<Omit<ModelSpec, 'baseUrl' | 'apiKey' | 'headers'>>;

/** A project's resources, the same for all of its users. It holds no secret. */
export interface ProjectSnapshot {
  id: string;
  slug: string;
  orgId: string;
  orgSlug: string;
  displayName: string;
  aiInstructions?: string;
  embedOrigins: string[];
  suggestedPrompts: SuggestedPrompt[];
  generatedTitles?: boolean;
  auditArguments?: 'writes' | 'all' | 'none';
  budgets: Budget[];
  /** Enabled, and not suspended. */
  connectors: RuntimeConnector[];
  models: RuntimeModel[];
  /** With `analyst` and `developer`, whether or not they have a file. */
  agents: Named<AgentSpec>[];
  functions: Named<FunctionSpec>[];
  flows: Named<FlowSpec>[];
  mcpServers: Named<McpServerSpec>[];
}

/** How a user stands with a connector, as one account. */
export interface AccountAccess {
  /** The account that calls act as, if the connector's auth mode has accounts. */
  accountId?: string;
  status: ServerStatus;
  grant?: GrantSummary;
  /** The key of this user's `ToolSet`, when there is a listing that they may use. */
  toolSet?: string;
}

/** Its own `AccountAccess` is that of the default account. */
export interface ConnectorAccess extends AccountAccess {
  slug: string;
  /** Those that the user has connected, if any, oldest first. */
  accounts?: (AccountAccess & { id: string; name: string; grant: GrantSummary })[];
}

/** What one user may do in one project. */
export interface Standing {
  kind: UserKind;
  user: UserAttributes;
  /** A role in the control plane, which `user.admin` of an embedded user is not. */
  projectAdmin: boolean;
  /** Only those that the user may see. */
  connectors: ConnectorAccess[];
}

export interface Access extends Standing {
  rules: AccessRule[];
}

/** The rules come as JSON text. Most users have the same as others, which need no second reading. */
export interface AccessAnswer extends Standing {
  rulesJson: string;
}

export const accessOperations = {
  /** Both fail with `unauthenticated` for a removed user, and `forbidden` under a suspension. */
  'access.read': userOperation<AccessAnswer>()(z.object({})),
  'project.read': userOperation<ProjectSnapshot>()(z.object({})),
  /** The connectors that `access.read` leaves out, and that the user should still be told of. */
  'access.closed': userOperation<{ closed: ServerSummary[] }>()(z.object({})),
  /** Fails with `budget_exceeded`. The warning is for a user whose own budget is low. */
  'budgets.check': userOperation<{ warning?: string }>()(z.object({})),
  /** Trades a personal token for a short-lived one. */
  'tokens.exchange': runtimeOperation<TokenReply>()(z.object({ personalToken: z.string() })),
};
