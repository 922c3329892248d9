import type { z } from 'zod';
import type { Decision, JsonObject, PolicyTool, ServerRequest, ToolDefinition } from '#contracts';
import type { Access, ProjectSnapshot, RuntimeConnector } from '#contracts/internal';
import { decideTool, type Route } from '#policy';
import type { Caller } from '../../platform/callers/caller.ts';

export type RuntimeAgent = ProjectSnapshot['agents'][number];
export type RuntimeFunction = ProjectSnapshot['functions'][number];

export interface BuiltInContext {
  caller: Caller;
  access: Access;
  project: ProjectSnapshot;
  signal?: AbortSignal;
}

/** A tool that Gangway itself provides, under `/lib/gangway/`. */
export interface BuiltIn<Input extends z.ZodType = z.ZodType> {
  path: string;
  description: string;
  input: Input;
  readOnly?: boolean;
  category?: string;
  /** Each call needs the caller's approval, whatever policy says. */
  ask?: boolean;
  /** Where this is false, the tool does not exist. */
  offered?(access: Access, route: Route): boolean;
  /** The connector whose words its result holds, which makes that a source for the guard. */
  quotes?(input: Record<string, unknown>): string;
  /** Gives text or JSON. After a crash it may be run again, so that must be harmless. */
  run(input: z.output<Input>, context: BuiltInContext): unknown;
}

/** A path, a definition and a way to run. The objects are shared by all users who have the tool. */
export type Tool = {
  /** Unique in this process, and new whenever the definition may have changed. */
  serial: number;
  path: string;
  definition: ToolDefinition;
  policy: PolicyTool;
} & (
  | {
      kind: 'remote';
      connector: RuntimeConnector;
      handshake?: JsonObject;
      missing: boolean;
      /** Set if it is no tool of its server's, but a request about resources or prompts. */
      serverRequest?: ServerRequest;
    }
  | { kind: 'function'; connector?: undefined; source: RuntimeFunction }
  | { kind: 'built-in'; connector?: undefined; source: BuiltIn }
);

export type RemoteTool = Extract<Tool, { kind: 'remote' }>;

/** Policy's decision, unless the tool is a built-in one that this caller does not have. */
export function decisionOn(access: Access, route: Route, tool: Tool, args?: JsonObject): Decision {
  if (tool.kind === 'remote' && tool.serverRequest && tool.path !== tool.policy.path) {
    // A list or a completion is decided as a list of tools is, and so never asks.
    const decided = decideTool(access.rules, route, tool.policy);
    return decided.decision === 'ask' ? { ...decided, decision: 'allow' } : decided;
  }
  return tool.kind === 'built-in' && tool.source.offered?.(access, route) === false
    ? { decision: 'deny', rule: 'built-in', reason: 'It is not offered to this caller.' }
    : decideTool(access.rules, route, tool.policy, args);
}

let serial = 0;

export function nextSerial(): number {
  return ++serial;
}
