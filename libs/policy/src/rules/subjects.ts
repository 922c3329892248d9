import type { ResourceKey } from '#contracts';

/*
 * Each resource is three CASL subjects: itself, its tools, and its approvals. On the last two the
 * action is a tool's name, so CASL's own index finds the rules that name a tool outright.
 */

export const useAction = 'use';

/** CASL's `anyAction`: the rule is tried for every tool. */
export const anyTool = '*';

export const toolsOf = (resource: ResourceKey): string => `${resource} tools`;
export const approvalsOf = (resource: ResourceKey): string => `${resource} approvals`;
