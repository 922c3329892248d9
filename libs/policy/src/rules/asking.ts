import type { AccessRule, Asking, PolicyTool } from '#contracts';
import { decideTool } from './decide.ts';
import type { Route } from './routes.ts';

const unconditional = new WeakMap<AccessRule[], AccessRule[]>();

/** Whether calls of a tool will wait for approval, as far as that is known without their arguments. */
export function askingOf(rules: AccessRule[], route: Route, tool: PolicyTool): Asking {
  if (decideTool(rules, route, tool).decision !== 'ask') return 'never';
  const rest =
    unconditional.get(rules) ?? rules.filter((rule) => !rule.conditions?.arguments?.whenUnknown);
  unconditional.set(rules, rest);
  return decideTool(rest, route, tool).decision === 'ask' ? 'always' : 'sometimes';
}
