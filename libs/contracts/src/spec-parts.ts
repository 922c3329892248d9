// The values inside specs that have a shape of their own.
import type { JsonObject } from './json.ts';

export interface ToolRuleSpec {
  if: string;
  names?: string[];
  readOnly?: boolean;
  arguments?: JsonObject;
  /** False in an `ask` rule forbids an approval that lasts. */
  remember?: boolean;
  /** In an `ask` rule: a condition on who decides, in place of the caller. */
  approvers?: string;
  /** In an `ask` rule: how long the call waits, as a file would say it and as a number. */
  expires?: string;
  expiresMs?: number;
}

export interface SecuritySpec {
  access?: string;
  agents?: string[];
  include: ToolRuleSpec[];
  exclude: ToolRuleSpec[];
  ask: ToolRuleSpec[];
  askDestructive: boolean;
  /** What becomes of the calls that the guard would hold. */
  afterUntrusted?: 'ask' | 'allow' | 'deny';
}

/** What the guard may take on trust of a connector. */
export interface Trust {
  content?: boolean;
  destination?: boolean;
}

/** The keys beside `email` are attributes. */
export type MockUser = { email: string } & JsonObject;

/**
 * `if`, `prompt` and strings in `arguments` may read `.input`, `.steps.ID` and `.user`. A string
 * that is a single reference keeps the type of its value.
 */
export type FlowStep = { id: string; if?: string } & (
  { tool: string; arguments: JsonObject } | { agent: string; prompt: string }
);
