import type {
  AccessRule,
  McpClient,
  Resource,
  ResourceKey,
  RuleConditions,
  SecuritySpec,
  ToolRuleSpec,
  UserAttributes,
} from '#contracts';
import { defaultAgent, developerAgent, resourceKey } from '#contracts';
import { compileCondition } from '../language/condition.ts';
import type { Reading } from '../language/terms.ts';
import { isGlob } from '../language/wildcards.ts';
import { approversOf } from './approvers.ts';
import { argumentConditions, lacksValues } from './arguments.ts';
import { guardRules } from './guard.ts';
import { anyTool, approvalsOf, eachTimeOf, termsOf, toolsOf, useAction } from './subjects.ts';

export type PolicyScope = { user: UserAttributes; client?: McpClient; env: Record<string, string> };

/** With no client, `.client` is empty. Were it unknown, a rule about one client would hold for chat. */
export function withClient(scope: PolicyScope): PolicyScope {
  const { id = '', name = '', host = '' } = scope.client ?? {};
  return { ...scope, client: { id, name, host } };
}

type RuleList = 'include' | 'exclude' | 'ask';

const effects: Record<RuleList, string> = {
  include: 'An include rule covers this tool',
  exclude: 'An exclude rule covers this tool',
  ask: 'An ask rule covers this tool',
};

const adminsOnly: AccessRule = {
  action: useAction,
  subject: `agent/${developerAgent}`,
  inverted: true,
  source: 'role',
  reason: 'The developer agent is for admins of the project.',
};

/** An embedded user's `admin` is only what their host says, and confers no role. */
export function isProjectAdmin(user: UserAttributes): boolean {
  return user.admin && !user.embed;
}

export function securityOf(resource: Resource): SecuritySpec | undefined {
  return 'security' in resource.spec ? resource.spec.security : undefined;
}

/** Parses the conditions one at a time, so that a server can pause between them. */
export function* prepareRules(resources: readonly Resource[]): Generator<unknown> {
  for (const { access, include, exclude, ask } of resources.flatMap(
    (one) => securityOf(one) ?? [],
  )) {
    if (access !== undefined) yield compileCondition(access);
    for (const rule of [...include, ...exclude, ...ask]) yield compileCondition(rule.if);
  }
}

/**
 * Evaluates every condition for one user, leaving CASL rules in which later ones win. A resource
 * that is not among `resources` gets no rule, and so is denied.
 */
export function compileRules(resources: readonly Resource[], scope: PolicyScope): AccessRule[] {
  const open = new Set<ResourceKey>([`agent/${defaultAgent}`, `agent/${developerAgent}`]);
  const askingForDestructive: string[] = [];
  const secured: AccessRule[][] = [];
  for (const resource of resources) {
    if (resource.kind === 'project' || resource.kind === 'model') continue;
    const key = resourceKey(resource);
    const security = securityOf(resource);
    if (security) {
      open.delete(key);
      secured.push(securityRules(key, security, withClient(scope)));
    } else {
      open.add(key);
    }
    if (security?.askDestructive ?? resource.kind === 'connector') {
      askingForDestructive.push(approvalsOf(key));
    }
  }
  return [
    {
      action: useAction,
      subject: [...open],
      source: 'security',
      reason: 'There is no security block, so everyone with AI access is allowed.',
    },
    {
      action: anyTool,
      subject: askingForDestructive,
      conditions: { destructive: true },
      source: 'ask_destructive',
      reason: 'The server marks this tool as destructive, so each call needs approval.',
    },
    ...secured.flat(),
    ...resources.flatMap(guardRules),
    ...(isProjectAdmin(scope.user) ? [] : [adminsOnly]),
  ];
}

function securityRules(key: ResourceKey, security: SecuritySpec, scope: PolicyScope): AccessRule[] {
  const access = accessRule(key, security.access, scope);
  if (access.inverted) return [access];

  const rules = [access];
  if (security.agents) {
    rules.push({
      action: useAction,
      subject: key,
      conditions: { exceptAgents: security.agents },
      inverted: true,
      source: 'agents',
      reason: `Only these agents may use it: ${security.agents.join(', ') || 'none'}.`,
    });
  }
  if (security.include.length > 0) {
    rules.push({
      action: anyTool,
      subject: toolsOf(key),
      inverted: true,
      source: 'include',
      reason: 'There are include rules, and none covers this tool or call for this user.',
    });
  }
  // Reversed, so that of two rules that match, the one written first is reported.
  const compile = (list: RuleList) =>
    security[list].flatMap((spec, index) => toolRules(key, list, index, spec, scope)).reverse();
  const included = compile('include');
  return rules.concat(
    included.filter((rule) => rule.inverted),
    included.filter((rule) => !rule.inverted),
    compile('exclude'),
    compile('ask'),
  );
}

function accessRule(key: ResourceKey, access: string | undefined, scope: PolicyScope): AccessRule {
  const rule = { action: useAction, subject: key, source: 'access' };
  if (access === undefined) {
    return { ...rule, inverted: true, reason: 'A security block without access denies everyone.' };
  }
  const reading: Reading = { scope, missing: [] };
  const truth = compileCondition(access)(reading);
  if (truth) return { ...rule, reason: 'The access condition is true for this user.' };
  const value = truth === false ? 'false for this user' : unknownBecause(reading);
  return { ...rule, inverted: true, reason: `The access condition is ${value}.` };
}

function toolRules(
  key: ResourceKey,
  list: RuleList,
  index: number,
  spec: ToolRuleSpec,
  scope: PolicyScope,
): AccessRule[] {
  const reading: Reading = { scope, missing: [] };
  let truth = compileCondition(spec.if)(reading);
  if (truth === false) return [];

  const conditions: RuleConditions = spec.readOnly === undefined ? {} : { readOnly: spec.readOnly };
  let reason = effects[list];
  if (spec.arguments) {
    const all = argumentConditions(spec.arguments, reading);
    if (lacksValues(all)) truth = undefined;
    conditions.arguments = {
      all,
      whenListing: list !== 'exclude',
      whenUnknown: list !== 'include',
    };
    const names = [...new Set(all.map(({ path }) => path.join('.')))].join(' and ');
    reason += ` for the listed values of ${names}`;
    if (list !== 'include')
      reason += ', in any spelling, and when that is absent or of another type';
  }
  if (truth === undefined) {
    const counts = list === 'include' ? 'grants nothing' : 'applies';
    reason += `. Its condition is ${unknownBecause(reading)}, so it ${counts}`;
  }

  const rule = {
    subject: list === 'ask' ? approvalsOf(key) : toolsOf(key),
    // An unknown `include` stays as a weak denial, only so that it can be given as the reason.
    inverted: list === 'exclude' || (list === 'include' && !truth),
    source: `${list}[${index}]`,
    reason: `${reason}.`,
  };
  const rules = forNames(spec.names, { ...rule, conditions });
  return list === 'ask' ? rules.flatMap((one) => askRules(key, spec, one)) : rules;
}

/** An `ask` rule, and copies of it that say how it is to be approved. */
function askRules(resource: ResourceKey, spec: ToolRuleSpec, rule: AccessRule): AccessRule[] {
  const { expiresMs } = spec;
  const approvers = spec.approvers === undefined ? undefined : approversOf(spec.approvers);
  const rules = [rule];
  // An approval that lasts is the caller's own, and knows no arguments.
  if (approvers || spec.arguments || spec.remember === false)
    rules.push({ ...rule, subject: eachTimeOf(resource) });
  if (approvers || expiresMs) {
    const terms = { resource, approvers, expiresMs };
    rules.push({ ...rule, subject: termsOf(resource, rule.source), terms });
  }
  return rules;
}

type SortedNames = { plain?: string[]; patterns?: string[] };

/** A rule's names are the same for every user, so they are sorted and kept once. */
const sortedNames = new WeakMap<string[], SortedNames>();

function sortNames(names: string[]): SortedNames {
  const kindOf = (name: string) => (isGlob(name) || name.startsWith('/') ? 'patterns' : 'plain');
  let sorted = sortedNames.get(names);
  if (!sorted) sortedNames.set(names, (sorted = Object.groupBy(names, kindOf)));
  return sorted;
}

function forNames(names: string[] | undefined, rule: Omit<AccessRule, 'action'>): AccessRule[] {
  if (!names) return [{ ...rule, action: anyTool }];
  const { plain, patterns } = sortNames(names);
  const rules: AccessRule[] = [];
  if (plain) rules.push({ ...rule, action: plain });
  if (patterns)
    rules.push({ ...rule, action: anyTool, conditions: { ...rule.conditions, names: patterns } });
  return rules;
}

function unknownBecause({ missing }: Reading): string {
  const names = [...new Set(missing)];
  if (names.length === 0) return 'unknown, because a value is not of the type that it needs';
  return `unknown, because ${names.join(' and ')} ${names.length > 1 ? 'are' : 'is'} missing`;
}
