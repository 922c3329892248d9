import { type Decision, doorAgents, type JsonObject, type ResourceKey } from '#contracts';
import type { Access, ProjectSnapshot } from '#contracts/internal';
import { decide, outOfReach, type Reach } from '#policy';
import type { Tool } from './tool.ts';

export type RuntimeAgent = ProjectSnapshot['agents'][number];

/** Who policy sees as acting for the user, and which tools are within their reach. */
export interface Actor extends Reach {
  /** The flow, agent or MCP server that the call comes through, whose `security` applies too. */
  via: readonly ResourceKey[];
}

export const invokeActor: Actor = { agent: doorAgents.invoke, via: [], planning: true };

export function agentActor(agent: RuntimeAgent): Actor {
  return { agent: agent.name, via: [], tools: agent.tools, planning: agent.taskCreationEnabled };
}

/** The decision on one tool. Without `args` it is the decision for listing it. */
export function decideTool(access: Access, actor: Actor, tool: Tool, args?: JsonObject): Decision {
  const builtIn = tool.kind === 'built-in' ? tool.source : undefined;
  const denial = outOfReach(actor, tool);
  if (denial) return denial;
  if (builtIn?.offered?.(access, actor) === false) {
    return { decision: 'deny', rule: 'built-in', reason: 'It is not offered to this caller.' };
  }

  const [first, ...others] = actor.via;
  let result = decide(access.rules, actor.agent, { ...tool.policy, via: first }, args);
  for (const via of others) {
    if (result.decision === 'deny') break;
    const next = decide(access.rules, actor.agent, { ...tool.policy, via }, args);
    if (next.decision !== 'allow') result = next;
  }
  return builtIn?.ask && result.decision === 'allow'
    ? { decision: 'ask', rule: 'built-in', reason: 'This built-in tool always asks.' }
    : result;
}
