import {
  type AgentSpec,
  doorAgents,
  type FlowStep,
  isDoorAgent,
  type McpServerSpec,
  requestPath,
  type ResourceKey,
} from '#contracts';

/** The way by which a call reaches a tool. Policy decides on a user, a route and a tool. */
export interface Route {
  /** Who policy sees as acting for the user: an agent, or a door's stand-in for one. */
  agent: string;
  /** The flow, agent or MCP server that the call comes through, whose `security` applies too. */
  via: readonly ResourceKey[];
  /** Paths, which may end in `/*`. Unset reaches all that policy allows. */
  tools?: readonly string[];
  planning: boolean;
  /** Set for a call that a model chose: the connectors whose results it had read by then. */
  sources?: readonly string[];
  /** The connectors whose apps the caller can show, and so whose app-only tools it may call. */
  apps?: readonly ResourceKey[];
  /** The functions that the call is made inside. */
  functions?: readonly ResourceKey[];
}

type Agent = Pick<AgentSpec, 'tools' | 'taskCreationEnabled'>;

/** A door by itself, such as invoke. */
export function doorRoute(agent: string = doorAgents.invoke): Route {
  return { agent, via: [], planning: true };
}

/** An agent in a chat, or as a step of `flow`. There its calls are still the flow's. */
export function agentRoute(name: string, agent: Agent, flow?: string): Route {
  const reach = { tools: agent.tools, planning: agent.taskCreationEnabled };
  if (flow === undefined) return { agent: name, via: [], ...reach };
  return { agent: doorAgents.flow, via: [`flow/${flow}`, `agent/${name}`], ...reach };
}

/** A flow's own tool steps. */
export function flowRoute(name: string, steps: readonly FlowStep[]): Route {
  const tools = steps.flatMap((step) => ('tool' in step ? step.tool : []));
  return { agent: doorAgents.flow, via: [`flow/${name}`], tools, planning: true };
}

export function mcpServerRoute(
  name: string,
  { tools, resources = [], prompts = [] }: Pick<McpServerSpec, 'tools'> & Partial<McpServerSpec>,
): Route {
  return {
    agent: doorAgents.reexport,
    via: [`mcp_server/${name}`],
    tools: [
      ...tools,
      ...resources.map((slug) => requestPath(slug, 'resources/read')),
      ...prompts.map((slug) => requestPath(slug, 'prompts/get')),
    ],
    planning: true,
    apps: resources.length > 0 ? resources.map((slug) => `connector/${slug}` as const) : undefined,
  };
}

/** A function is the way to give an agent a tool's use without the tool. Policy still holds. */
export function insideFunction(route: Route, name: string): Route {
  return {
    ...route,
    tools: undefined,
    functions: [...(route.functions ?? []), `function/${name}`],
  };
}

/** The resources whose `security` every call on the route must pass. */
export function resourcesOn({ agent, via }: Route): readonly ResourceKey[] {
  return isDoorAgent(agent) ? via : [...via, `agent/${agent}`];
}
