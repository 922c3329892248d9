import type { PolicyTool, RuleConditions } from '#contracts';
import { every } from '../language/values.ts';
import type { Given } from './given.ts';

/** What a rule's conditions are matched against. */
export interface Attempt {
  subject: string;
  agent?: string;
  tool?: PolicyTool;
  /** Absent when listing. */
  args?: Given;
}

/**
 * Our `conditionsMatcher`. CASL's stock one lets an array match by any element and has no unknown,
 * so `{branch: ['dev', 'main']}` or no `branch` at all would slip past a rule about `main`.
 */
export function matchConditions(conditions: RuleConditions): (attempt: Attempt) => boolean {
  const { exceptAgents, readOnly, destructive, arguments: wanted } = conditions;
  if (exceptAgents) return ({ agent }) => agent !== undefined && !exceptAgents.includes(agent);

  return ({ tool, args }) => {
    if (!tool || (destructive && !tool.destructive)) return false;
    if (readOnly !== undefined && readOnly !== tool.readOnly) return false;
    if (!wanted) return true;
    if (!args) return wanted.whenListing;
    const truth = every(wanted.all, (condition) =>
      wanted.whenUnknown ? args.mayMeet(condition) : args.meets(condition),
    );
    return truth ?? wanted.whenUnknown;
  };
}
