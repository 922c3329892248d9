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
import { GlobIndex } from './glob-index.ts';
import type { Attempt } from './matcher.ts';
import { matchConditions } from './matcher.ts';
import { anyTool, approvalsOf, toolsOf, useAction } from './subjects.ts';

class PolicyAbility extends Ability<[string, string | Attempt], RuleConditions> {
  readonly globs: GlobIndex;

  constructor(rules: AccessRule[]) {
    const globs = new GlobIndex(rules);
    super(globs.rules, {
      anyAction: anyTool,
      detectSubjectType: (attempt) => attempt.subject,
      conditionsMatcher: (conditions) => matchConditions(conditions) as (value: object) => boolean,
    });
    this.globs = globs;
  }

  /** The last rule that matches, under any of the actions. */
  ruleFor(actions: string[], attempt: Attempt): AccessRule | undefined {
    let found: ReturnType<PolicyAbility['relevantRuleFor']> = null;
    for (const action of actions) {
      const rule = this.relevantRuleFor(action, attempt);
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
  const actions = ability.globs.actionsOf(tool);
  let result = builtIn;
  const agentKey: ResourceKey | undefined = isDoorAgent(agent) ? undefined : `agent/${agent}`;
  for (const resource of [tool.resource, tool.via, agentKey]) {
    if (!resource) continue;
    const use = ability.ruleFor([useAction], { subject: resource, agent });
    if (!use || use.inverted) return decisionOf('deny', resource, use);

    const call = ability.ruleFor(actions, { subject: toolsOf(resource), tool, args });
    if (call?.inverted) return decisionOf('deny', resource, call);

    if (result.decision === 'ask') continue;
    const ask = ability.ruleFor(actions, { subject: approvalsOf(resource), tool, args });
    if (ask) result = decisionOf('ask', resource, ask);
    else if (resource === tool.resource) result = decisionOf('allow', resource, call ?? use);
  }
  return result;
}

/** Whether the user may use a resource at all: through `agent`, or else through any agent. */
export function decideAccess(rules: AccessRule[], resource: ResourceKey, agent?: string): Decision {
  const use = abilityFor(rules).ruleFor([useAction], { subject: resource, agent });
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
