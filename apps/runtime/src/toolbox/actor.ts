import {
  coversPath,
  type Decision,
  doorAgents,
  type JsonObject,
  type ResourceKey,
} from '#contracts';
import type { Access, ProjectSnapshot } from '#contracts/internal';
import { decide, decideAccess } from '#policy';
import { planningCategory, type Tool } from './tool.ts';

export type RuntimeAgent = ProjectSnapshot['agents'][number];

/** Who policy sees as acting for the user, and which tools are within their reach. */
export interface Actor {
  agent: string;
  /** The flow, agent or MCP server that the call comes through, whose `security` applies too. */
  via: readonly ResourceKey[];
  /** Paths, which may end in `/*`. Unset reaches all that policy allows. */
  tools?: readonly string[];
  planning: boolean;
}

export const invokeActor: Actor = { agent: doorAgents.invoke, via: [], planning: true };

export function agentActor(agent: RuntimeAgent): Actor {
  return { agent: agent.name, via: [], tools: agent.tools, planning: agent.taskCreationEnabled };
}

/** The decision on one tool. Without `args` it is the decision for listing it. */
export function decideTool(access: Access, actor: Actor, tool: Tool, args?: JsonObject): Decision {
  const builtIn = tool.kind === 'built-in' ? tool.source : undefined;
  if (actor.tools?.every((entry) => !coversPath(entry, tool.path))) {
    return { decision: 'deny', rule: 'tools', reason: 'The list of tools does not hold it.' };
  }
  if (tool.category === planningCategory && !actor.planning) {
    return { decision: 'deny', rule: 'task_creation_enabled', reason: 'It is a planning tool.' };
  }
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

/** Whether the actor could use any tool of a connector, before its tools are known. */
export function decideConnector(access: Access, actor: Actor, slug: string): Decision {
  const prefix = `/mcp/${slug}/`;
  if (actor.tools?.every((entry) => !entry.startsWith(prefix) && !coversPath(entry, prefix))) {
    return { decision: 'deny', rule: 'tools', reason: 'The list of tools holds none of it.' };
  }
  return decideAccess(access.rules, `connector/${slug}`, actor.agent);
}
