import type { ResourceKey } from '#contracts';

/*
 * A resource is several CASL subjects, such as itself, its tools, and its approvals. On the last two the
 * action is a tool's name, so CASL's own index finds the rules that name a tool outright.
 */

export const useAction = 'use';

/** CASL's `anyAction`: the rule is tried for every tool. */
export const anyTool = '*';

export const toolsOf = (resource: ResourceKey): string => `${resource} tools`;
export const approvalsOf = (resource: ResourceKey): string => `${resource} approvals`;

/** The `ask` rules again whose calls each need an approval of their own. */
export const eachTimeOf = (resource: ResourceKey): string => `${resource} approvals each time`;

/** One `ask` rule by itself. Every rule's `approvers` and `expires` count, and not only the first's. */
export const termsOf = (resource: ResourceKey, rule: string): string => `${resource} ${rule} terms`;

/** What a resource says to the guard. The action is a kind of trust, or its `after_untrusted`. */
export const guardOf = (resource: ResourceKey): string => `${resource} guard`;
