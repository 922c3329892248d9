import type { CallScope } from '../../tools/executor/call.ts';
import type { Run } from '../../runs/run.ts';
import type { RuntimeAgent } from '../../tools/toolbox/actor.ts';

/** The injection token of `AgentSteps`, which the chat's agent loop provides. */
export const AGENT_STEPS = Symbol('agent steps');

export interface AgentStep {
  run: Run;
  scope: CallScope;
  /** The step journals under this position, and replays from there. */
  position: string;
  agent: RuntimeAgent;
  prompt: string;
}

export interface AgentSteps {
  answer(step: AgentStep): Promise<{ text: string } | { waiting: true }>;
}
