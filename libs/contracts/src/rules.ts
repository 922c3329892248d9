import type { Approvers } from './cards.ts';
import type { ExactNumber } from './json.ts';
import type { ResourceKey } from './resources.ts';

export const argumentOperators = ['$gt', '$gte', '$lt', '$lte', '$ne', '$glob'] as const;
export type ArgumentOperator = (typeof argumentOperators)[number];

export function isArgumentOperator(key: string): key is ArgumentOperator {
  return argumentOperators.includes(key as ArgumentOperator);
}

/** The values that one argument may have. `null` stands for a value that the user lacks. */
export interface ArgumentCondition {
  path: string[];
  /** How the argument is compared with the values. Without one, it must equal one of them. */
  operator?: ArgumentOperator;
  values: (string | number | ExactNumber | boolean | null)[];
}

export interface RuleConditions {
  /** Matches every agent but these. */
  exceptAgents?: string[];
  /** Globs. */
  names?: string[];
  readOnly?: boolean;
  destructive?: true;
  /** `whenUnknown` marks a rule that restricts, which also matches other spellings of a value. */
  arguments?: { all: ArgumentCondition[]; whenListing: boolean; whenUnknown: boolean };
}

/** One CASL rule, compiled for one user. It is plain JSON, so it can travel to a runtime. */
export interface AccessRule {
  action: string | string[];
  subject: string | string[];
  conditions?: RuleConditions;
  inverted?: boolean;
  /** The key of the `security` block that the rule came from, such as `exclude[0]`. */
  source: string;
  reason: string;
  /** What an `ask` rule says of its approval. */
  terms?: { resource: ResourceKey; approvers?: Approvers; expiresMs?: number };
}

/** What a decision needs to know of a tool. */
export interface PolicyTool {
  /** The connector or function that holds the tool. Built-in tools have none. */
  resource?: ResourceKey;
  path: string;
  /** The remote name, which rules match. */
  name: string;
  readOnly: boolean;
  destructive: boolean;
  /** It can reach any address, as a browser does. */
  openWorld?: boolean;
  category?: string;
  /** It is for its server's own app (MCP Apps), and not for a model. */
  appOnly?: boolean;
  /** It stands for reading a connector's resources or prompts. */
  isRequest?: boolean;
  /** A built-in tool that needs approval whatever the rules say. */
  alwaysAsks?: boolean;
}

export interface Decision {
  decision: 'allow' | 'ask' | 'deny';
  /** The deciding rule, such as `connector/linear exclude[0]`. */
  rule: string;
  /** A sentence for admins. It is never shown to a denied user. */
  reason: string;
  /** What an approval has to answer, or why the guard refuses. */
  grounds?: {
    /** Whether a rule asks, and not the guard alone. */
    rule: boolean;
    /** The sources for which the guard holds the call. */
    sources: string[];
    /** Whether each call needs an approval of its own. */
    eachTime: boolean;
    /** Set when others than the caller decide. Each entry needs an approval. */
    approvers?: Approvers[];
    /** How long the call waits, if a rule says. */
    expiresMs?: number;
  };
}

/** Stands for a person's attachments among a conversation's sources, which are otherwise slugs. */
export const attachmentSource = '@attachments';

/** The agents that the doors other than chat act as. A caller never picks these. */
export const doorAgents = { invoke: 'api', reexport: 'mcp', flow: 'flow' } as const;
export const defaultAgent = 'analyst';
export const developerAgent = 'developer';

export function isDoorAgent(agent: string): boolean {
  return agent === doorAgents.invoke || agent === doorAgents.reexport || agent === doorAgents.flow;
}
