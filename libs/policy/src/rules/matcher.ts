import type { JsonObject, PolicyTool, RuleConditions } from '#contracts';
import { every } from '../language/values.ts';
import { globPattern, matchesPattern } from '../language/wildcards.ts';
import { matchArgument } from './arguments.ts';

/** What a rule's conditions are matched against. */
export interface Attempt {
  subject: string;
  agent?: string;
  tool?: PolicyTool;
  /** Absent when listing. */
  args?: JsonObject;
}

/** Tests a rule's `names`. One that starts with `/` is matched against the path instead. */
export function namesMatcher(names: readonly string[]): (tool: PolicyTool) => boolean {
  const patterns = names.map((name) => ({ byPath: name[0] === '/', pattern: globPattern(name) }));
  return (tool) =>
    patterns.some(({ byPath, pattern }) => matchesPattern(pattern, byPath ? tool.path : tool.name));
}

/**
 * Our `conditionsMatcher`. CASL's stock one lets an array match by any element and has no unknown,
 * so `{branch: ['dev', 'main']}` or no `branch` at all would slip past a rule about `main`.
 */
export function matchConditions(conditions: RuleConditions): (attempt: Attempt) => boolean {
  const { exceptAgents, names, readOnly, destructive, arguments: wanted } = conditions;
  if (exceptAgents) return ({ agent }) => agent !== undefined && !exceptAgents.includes(agent);

  const hasName = names && namesMatcher(names);
  return ({ tool, args }) => {
    if (!tool || (destructive && !tool.destructive)) return false;
    if (readOnly !== undefined && readOnly !== tool.readOnly) return false;
    if (hasName && !hasName(tool)) return false;
    if (!wanted) return true;
    if (!args) return wanted.whenListing;
    return every(wanted.all, (condition) => matchArgument(condition, args)) ?? wanted.whenUnknown;
  };
}
