import { Inject, Injectable } from '@nestjs/common';
import { GangwayError } from '#contracts';
import { SETTINGS, type Settings } from '#server';
import type { CallEnd, CallScope } from '../executor/call.ts';
import { Executor } from '../executor/executor.ts';
import type { AgentSteps } from '../flows/agent-steps.ts';
import { patiently } from '../flows/patiently.ts';
import { Memories } from '../memories/memories.ts';
import { type ModelMessage, originOf, type TextPart } from '../models/model-request.ts';
import { modelLabel, modelOf, Models } from '../models/models.ts';
import type { Run } from '../runs/run.ts';
import type { RuntimeAgent } from '../toolbox/actor.ts';
import type { Offer } from '../toolbox/offer.ts';
import { Toolboxes } from '../toolbox/toolboxes.ts';
import type { ReplyWatcher } from './reply-chunks.ts';
import { StepTools } from './step-tools.ts';
import {
  callsOf,
  type CallTarget,
  notices,
  pathsUsedBy,
  type Step,
  type StepCall,
  stepMessage,
  stepValue,
  textOf,
} from './step.ts';
import { systemPrompt } from './system-prompt.ts';
import type { Transcript } from './transcript.ts';

export interface AgentTask {
  run: Run;
  scope: CallScope;
  agent: RuntimeAgent;
  prompt: string;
  /** Where in a flow the task is. A turn's steps are at the top of its run. */
  position?: string;
  history?: Transcript;
  watcher?: ReplyWatcher;
}

/** What the task has come to, before a step. */
interface Progress {
  position: string;
  messages: ModelMessage[];
  used: string[];
  outOfCalls: boolean;
  lastStep: boolean;
}

const afterLastStep: CallTarget = {
  kind: 'not_run',
  outcome: {
    error: { code: 'invalid_request', message: 'The turn ended, so this call was not made.' },
  },
};

function isFinal({ notice }: Pick<Step, 'notice'>): boolean {
  return notice === 'step_limit' || notice === 'content_filter';
}

/** The agent loop: ask the model, make its calls, and ask again until it has an answer. */
@Injectable()
export class Agents implements AgentSteps {
  constructor(
    @Inject(SETTINGS) private readonly settings: Settings,
    private readonly toolboxes: Toolboxes,
    private readonly executor: Executor,
    private readonly memories: Memories,
    private readonly models: Models,
  ) {}

  /** Steps and results that the journal holds are replayed, so nothing is done twice. */
  async answer(task: AgentTask): Promise<{ text: string } | { waiting: true }> {
    const { run, history } = task;
    const messages: ModelMessage[] = [
      ...(history?.messages ?? []),
      { role: 'user', text: task.prompt },
    ];
    const used = [...(history?.used ?? [])];
    let outOfCalls = false;
    for (let index = 0; ; index++) {
      const position = task.position === undefined ? `${index}` : `${task.position}.${index}`;
      const lastStep = index + 1 >= this.settings.limits.model_steps;
      const step =
        run.value(position, stepValue) ??
        (await this.takeStep(task, { position, messages, used, outOfCalls, lastStep }));
      const calls = callsOf(step, position);
      if (calls.length === 0 || isFinal(step)) {
        // A chat shows the notice. A flow would pass half an answer on as if it were whole.
        if (step.notice && !task.watcher) throw new GangwayError('too_large', notices[step.notice]);
        return { text: textOf(step) };
      }

      const ends = await Promise.all(calls.map((at) => this.makeCall(task, at.call, at.position)));
      run.signal.throwIfAborted();
      if (ends.some((end) => 'card' in end)) return { waiting: true };
      outOfCalls ||= ends.some((end) => 'error' in end && end.error.code === 'call_limit');
      messages.push(stepMessage(step, position, run));
      used.push(...pathsUsedBy(step));
    }
  }

  /** Fails with `too_many_tools` where the agent is set to. */
  toolsFor(agent: RuntimeAgent, offer: Offer, used: readonly string[] = []): StepTools {
    const limit = this.settings.limits.tools_per_request;
    return new StepTools(offer, { limit, overflow: agent.toolOverflow }, used);
  }

  private async takeStep(task: AgentTask, progress: Progress): Promise<Step> {
    const { run, scope, watcher } = task;
    run.signal.throwIfAborted();
    // Read for every step, so that a change of policy holds in the middle of a turn.
    const agent = await patiently(run, () => this.toolboxes.agent(scope.caller, task.agent.name));
    scope.actor = { ...scope.actor, tools: agent.tools, planning: agent.taskCreationEnabled };
    const [offer, memories] = await patiently(run, () =>
      Promise.all([
        this.toolboxes.offer(scope.caller, scope.actor),
        this.memories.list(scope.caller),
      ]),
    );
    const model = modelOf(offer.project, agent);
    const tools = this.toolsFor(agent, offer, progress.used);
    const step: Step = { origin: originOf(model), model: modelLabel(model), parts: [] };
    const shown: TextPart = { type: 'text', text: '' };
    try {
      const { parts, cut } = await this.models.ask(
        { run, scope, offer, model },
        {
          system: systemPrompt({
            agentPrompt: agent.systemPrompt,
            offer,
            memories,
            searches: tools.searches,
          }),
          messages: progress.messages,
          tools: tools.offered,
          mustAnswer: progress.outOfCalls || progress.lastStep,
          signal: run.signal,
          onDelta: (type, delta) => {
            if (type === 'text') shown.text += delta;
            watcher?.delta(type, delta);
          },
        },
      );
      step.notice = progress.lastStep ? 'step_limit' : cut;
      for (const part of parts) {
        if (part.type !== 'call') step.parts.push(part);
        else if (isFinal(step)) step.parts.push({ ...part, target: afterLastStep });
        else step.parts.push({ ...part, target: await tools.targetOf(part) });
      }
    } catch (error) {
      // The person has read this much, so the conversation keeps it.
      if (run.interruption === 'stop' && shown.text) {
        run.setValue(progress.position, stepValue, { ...step, parts: [shown] });
      }
      throw error;
    }
    if (!step.notice && !step.parts.some((part) => part.type === 'call') && !textOf(step).trim()) {
      throw new GangwayError('unavailable', `The model "${model.name}" gave no answer. Try again.`);
    }
    run.setValue(progress.position, stepValue, step);
    return step;
  }

  private async makeCall(task: AgentTask, call: StepCall, position: string): Promise<CallEnd> {
    const { scope, watcher } = task;
    const { target } = call;
    switch (target.kind) {
      case 'tool':
        return this.executor.call(scope, {
          position,
          path: target.path,
          arguments: call.arguments,
          onProgress: watcher && ((progress) => watcher.progress(position, progress)),
        });
      case 'connect':
        return this.executor.connect(scope, position, target.connector);
      case 'not_offered':
        return this.executor.refuse(scope, { position, path: call.alias });
      default:
        return target.outcome;
    }
  }
}
