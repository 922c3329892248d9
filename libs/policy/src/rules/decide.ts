import {
  type AccessRule,
  approversInWords,
  type ConnectorAddress,
  connectorPath,
  coversPath,
  type Decision,
  type JsonObject,
  type PolicyTool,
  type ResourceKey,
} from '#contracts';
import { isGlob } from '../language/wildcards.ts';
import { abilityFor } from './ability.ts';
import { Given } from './given.ts';
import { guard } from './guard.ts';
import { resourcesOn, type Route } from './routes.ts';
import { anyTool, approvalsOf, eachTimeOf, toolsOf, useAction } from './subjects.ts';

/** Tools of this category are offered only to agents with `task_creation_enabled`. */
export const planningCategory = 'planning';

const builtIn: Record<'allow' | 'ask', Decision> = {
  allow: { decision: 'allow', rule: 'built-in', reason: 'No rule restricts this built-in tool.' },
  ask: { decision: 'ask', rule: 'built-in', reason: 'This built-in tool always asks.' },
};

/**
 * The one decision on a tool, for listing, calling, explain, preview and the CLI. Without `args` it
 * is the decision for listing. The tool's own resource and each one on the route must allow it, and
 * any of them, or the guard, can ask for approval.
 */
export function decideTool(
  rules: AccessRule[],
  route: Route,
  tool: PolicyTool,
  args?: JsonObject,
): Decision {
  const unreached = outOfReach(route, tool);
  if (unreached) return unreached;
  const ability = abilityFor(rules);
  const action = isGlob(tool.name) ? anyTool : tool.name;
  const globRules = ability.globRulesOf(tool);
  const attempt = { tool, args: args && new Given(args) };
  let result = builtIn.allow;
  // What a built-in tool is given is all that there is to judge, so each call is shown.
  let eachTime = !tool.resource;
  const withTerms: AccessRule[] = [];
  for (const resource of [tool.resource, ...resourcesOn(route)]) {
    if (!resource) continue;
    const use = ability.ruleFor(useAction, { subject: resource, agent: route.agent });
    if (!use || use.inverted) return decisionOf('deny', resource, use);
    const ruleOf = (subject: string): AccessRule | undefined =>
      ability.ruleFor(action, { subject, ...attempt }, globRules);
    const call = ruleOf(toolsOf(resource));
    if (call?.inverted) return decisionOf('deny', resource, call);
    const ask = ruleOf(approvalsOf(resource));
    eachTime ||= Boolean(ask && ruleOf(eachTimeOf(resource)));
    if (ask) withTerms.push(...ability.termsSubjects(resource).flatMap((one) => ruleOf(one) ?? []));
    if (result.decision === 'ask') continue;
    if (ask) result = decisionOf('ask', resource, ask);
    else if (resource === tool.resource) result = decisionOf('allow', resource, call ?? use);
  }
  if (tool.alwaysAsks && result.decision === 'allow') result = builtIn.ask;

  const { decidedBy, ...terms } = approvalTerms(withTerms);
  if (decidedBy) result = decidedBy;

  const held = guard(ability, route, tool);
  const byRule = result.decision === 'ask';
  if (!held && !byRule) return result;
  const { decision, rule, reason } = held && (held.decision === 'deny' || !byRule) ? held : result;
  return {
    decision,
    rule,
    reason,
    grounds: { rule: byRule, sources: held?.sources ?? [], eachTime, ...terms },
  };
}

/** Each rule's approvers are needed, and the shortest `expires` holds. */
function approvalTerms(
  rules: AccessRule[],
): Pick<NonNullable<Decision['grounds']>, 'approvers' | 'expiresMs'> & { decidedBy?: Decision } {
  const limits = rules.flatMap(({ terms }) => terms?.expiresMs ?? []);
  const expiry = limits.length > 0 ? { expiresMs: Math.min(...limits) } : {};
  const first = rules.find(({ terms }) => terms?.approvers);
  if (!first) return expiry;
  const named = rules.flatMap(({ terms }) => terms?.approvers ?? []);
  const approvers = [...new Map(named.map((one) => [one.id, one])).values()];
  const reason = `${first.reason} It needs the approval of ${approversInWords(approvers)}.`;
  const decidedBy = decisionOf('ask', first.terms!.resource, { ...first, reason });
  return { ...expiry, approvers, decidedBy };
}

/** Whether any tool of a connector could be used, before its tools are known. */
export function decideConnector(
  rules: AccessRule[],
  route: Route,
  connector: ConnectorAddress,
): Decision {
  const closed = closedRoute(rules, route);
  if (closed) return closed;
  const prefix = connectorPath(connector);
  if (route.tools?.every((entry) => !entry.startsWith(prefix) && !coversPath(entry, prefix))) {
    return { decision: 'deny', rule: 'tools', reason: 'The list of tools holds none of it.' };
  }
  return decideAccess(rules, `connector/${connector.slug}`, route.agent);
}

/** The denial of a route whose agent, flow or MCP server the user may not use. */
export function closedRoute(rules: AccessRule[], route: Route): Decision | undefined {
  return resourcesOn(route)
    .map((resource) => decideAccess(rules, resource, route.agent))
    .find(({ decision }) => decision === 'deny');
}

/** The denial of a tool that a route does not lead to, whatever the rules say. */
export function outOfReach(route: Route, tool: PolicyTool): Decision | undefined {
  // "All tools" never takes in a connector's resources or prompts.
  const unlisted = tool.isRequest
    ? !route.tools?.includes(tool.path)
    : route.tools?.every((entry) => !coversPath(entry, tool.path));
  if (unlisted) {
    return { decision: 'deny', rule: 'tools', reason: 'The list of tools does not hold it.' };
  }
  if (tool.appOnly && !route.apps?.includes(tool.resource!)) {
    const reason =
      "It is for the server's own app, which only an MCP server that lists the connector under resources serves.";
    return { decision: 'deny', rule: 'visibility', reason };
  }
  if (tool.category === planningCategory && !route.planning) {
    const reason = 'It is a planning tool, and the agent lacks task_creation_enabled.';
    return { decision: 'deny', rule: 'task_creation_enabled', reason };
  }
  return undefined;
}

/** Of the decisions on several routes, the one that lets most through, or says most of why not. */
export function mostOpen(decisions: Decision[]): Decision {
  const rank = ({ decision, rule, grounds }: Decision): number =>
    2 * ['allow', 'ask', 'deny'].indexOf(decision) +
    Number(rule === 'tools' || grounds?.approvers !== undefined);
  return decisions.reduce((best, next) => (rank(next) < rank(best) ? next : best));
}

/** Whether the user may use a resource at all: through `agent`, or else through any agent. */
export function decideAccess(rules: AccessRule[], resource: ResourceKey, agent?: string): Decision {
  const use = abilityFor(rules).ruleFor(useAction, { subject: resource, agent });
  return decisionOf(use && !use.inverted ? 'allow' : 'deny', resource, use);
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
