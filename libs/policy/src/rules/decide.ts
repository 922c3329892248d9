import { Ability } from '@casl/ability';
import type {
  AccessRule,
  Decision,
  JsonObject,
  PolicyTool,
  ResourceKey,
  RuleConditions,
} from '#contracts';
import { isDoorAgent } from '#contracts';
import { isGlob } from '../language/wildcards.ts';
import { Given } from './given.ts';
import type { Attempt } from './matcher.ts';
import { matchConditions } from './matcher.ts';
import { NameIndex } from './name-index.ts';
import { anyTool, approvalsOf, toolsOf, useAction } from './subjects.ts';

/** No tool is looked up under this action, since a name with a wildcard is no plain name. */
const globAction = (position: number): string => `*${position}`;

class PolicyAbility extends Ability<[string, string | Attempt], RuleConditions> {
  /** The positions of the rules that hold globs. Each has an action of its own. */
  private readonly globs = new NameIndex<number>();

  private readonly written: AccessRule[];

  constructor(written: AccessRule[]) {
    const filed = written.map((rule, position) =>
      rule.conditions?.names ? { ...rule, action: globAction(position) } : rule,
    );
    super(filed, {
      anyAction: anyTool,
      detectSubjectType: (attempt) => attempt.subject,
      conditionsMatcher: (conditions) => matchConditions(conditions) as (value: object) => boolean,
    });
    this.written = written;
    for (const [position, { conditions }] of written.entries()) {
      for (const name of conditions?.names ?? []) this.globs.add(name, position);
    }
  }

  /** The rules with a glob that covers the tool, the last first. */
  globRulesOf(tool: PolicyTool): Iterable<number> {
    return Uint32Array.from(this.globs.find(tool)).sort().reverse();
  }

  /** The last rule that matches, of those under the action and those at `globRules`. */
  ruleFor(
    action: string,
    attempt: Attempt,
    globRules: Iterable<number> = [],
  ): AccessRule | undefined {
    let found = this.relevantRuleFor(action, attempt);
    for (const position of globRules) {
      if (found && found.priority <= this.written.length - 1 - position) break;
      if (this.written[position]!.subject !== attempt.subject) continue;
      const rule = this.relevantRuleFor(globAction(position), attempt);
      if (rule && (!found || rule.priority < found.priority)) found = rule;
    }
    return found?.origin as AccessRule | undefined;
  }
}

const abilities = new WeakMap<AccessRule[], PolicyAbility>();

const builtIn: Decision = {
  decision: 'allow',
  rule: 'built-in',
  reason: 'No rule restricts this built-in tool.',
};

/**
 * The one access decision. Without `args` it is the decision for listing the tool. The tool's own
 * resource, the flow or MCP server that the call comes through, and the agent must all allow it;
 * any one of them can ask for approval.
 */
export function decide(
  rules: AccessRule[],
  agent: string,
  tool: PolicyTool,
  args?: JsonObject,
): Decision {
  const ability = abilityFor(rules);
  const action = isGlob(tool.name) ? anyTool : tool.name;
  const globRules = ability.globRulesOf(tool);
  const attempt = { tool, args: args && new Given(args) };
  let result = builtIn;
  const agentKey: ResourceKey | undefined = isDoorAgent(agent) ? undefined : `agent/${agent}`;
  for (const resource of [tool.resource, tool.via, agentKey]) {
    if (!resource) continue;
    const use = ability.ruleFor(useAction, { subject: resource, agent });
    if (!use || use.inverted) return decisionOf('deny', resource, use);

    const call = ability.ruleFor(action, { subject: toolsOf(resource), ...attempt }, globRules);
    if (call?.inverted) return decisionOf('deny', resource, call);

    if (result.decision === 'ask') continue;
    const ask = ability.ruleFor(action, { subject: approvalsOf(resource), ...attempt }, globRules);
    if (ask) result = decisionOf('ask', resource, ask);
    else if (resource === tool.resource) result = decisionOf('allow', resource, call ?? use);
  }
  return result;
}

/** Whether the user may use a resource at all: through `agent`, or else through any agent. */
export function decideAccess(rules: AccessRule[], resource: ResourceKey, agent?: string): Decision {
  const use = abilityFor(rules).ruleFor(useAction, { subject: resource, agent });
  return decisionOf(use && !use.inverted ? 'allow' : 'deny', resource, use);
}

function abilityFor(rules: AccessRule[]): PolicyAbility {
  let ability = abilities.get(rules);
  if (!ability) abilities.set(rules, (ability = new PolicyAbility(rules)));
  return ability;
}

function decisionOf(
  decision: Decision['decision'],
  resource: ResourceKey,
  rule: AccessRule | undefined,
): Decision {
  return rule
    ? { decision, rule: `${resource} ${rule.source}`, reason: rule.reason }
    : { decision, rule: resource, reason: `The project has no ${resource}.` };
}
