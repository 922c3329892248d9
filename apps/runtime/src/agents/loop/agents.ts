import { Inject, Injectable } from '@nestjs/common';
import {
  attachmentSource,
  GangwayError,
  type Progress,
  type StepCall,
  type TextPart,
} from '#contracts';
import { SETTINGS, type Settings } from '#server';
import type { CallEnd, CallScope } from '../../tools/calls/call.ts';
import { Executor } from '../../tools/executor/executor.ts';
import type { Run } from '../../runs/run.ts';
import type { RuntimeAgent } from '../../tools/toolbox/tool.ts';
import { type Item, stepItem, userItem } from '../history/history.ts';
import { callsOf, notices, textOf } from '../history/step.ts';
import { filesOf } from '../prompt/files.ts';
import { isFinal, Steps } from './steps.ts';
import { WholeResults } from './whole-results.ts';

/** What a running turn has to show that its journal does not hold. */
export interface Watcher {
  delta(type: TextPart['type'], delta: string): void;
  progress(position: string, progress: Progress): void;
}

export interface AgentTask {
  run: Run;
  scope: CallScope;
  agent: RuntimeAgent;
  /** The conversation so far, which ends with the message to answer. */
  items: readonly Item[];
  /** Where in a flow the task is. A turn's steps are at the top of its run. */
  position?: string;
  /** In a flow: the connectors whose results are in the prompt. */
  sources?: string[];
  watcher?: Watcher;
}

type Answer = { text: string } | { waiting: true };

/** Each turn stores what the conversation has read from, since the oldest turns may not be loaded. */
function carriedSources({ run, items }: AgentTask): string[] {
  const sources = new Set(items.flatMap((item) => (item.role === 'user' && item.sources) || []));
  if (filesOf(items).length > 0) sources.add(attachmentSource);
  return sources.size > 0 ? run.fix('', 'sources', () => [...sources]) : [];
}

/** A link came from one of the agent's tools, so its `tools` list need not name what reads it. */
function following(scope: CallScope, path: string): CallScope {
  return { ...scope, route: { ...scope.route, tools: [path] } };
}

/** The agent loop: ask the model, make its calls, and ask again until it has an answer. */
@Injectable()
export class Agents {
  constructor(
    @Inject(SETTINGS) private readonly settings: Settings,
    private readonly steps: Steps,
    private readonly executor: Executor,
    private readonly wholeResults: WholeResults,
  ) {}

  /** A task with no conversation before it, as a flow's step is. */
  answer({ prompt, ...task }: Omit<AgentTask, 'items'> & { prompt: string }): Promise<Answer> {
    return this.carryOn({
      ...task,
      items: [userItem(0, { parts: [{ type: 'text', text: prompt }] })],
    });
  }

  /** Steps and results that the journal holds are replayed, so nothing is done twice. */
  async carryOn(task: AgentTask): Promise<Answer> {
    const { run, scope, watcher } = task;
    const items = [...task.items];
    const sources = new Set(task.sources ?? carriedSources(task));
    let outOfCalls = false;
    for (let index = 0; ; index++) {
      const position = task.position === undefined ? `${index}` : `${task.position}.${index}`;
      const step =
        run.value(position, 'model') ??
        (await this.steps.take({
          ...{ run, scope, position, items, outOfCalls },
          agent: task.agent.name,
          lastStep: index + 1 >= this.settings.limits.model_steps,
          onDelta: watcher && ((type, delta) => watcher.delta(type, delta)),
        }));
      const calls = callsOf(step, position);
      if (calls.length === 0 || isFinal(step)) {
        // A chat shows the notice. A flow would pass half an answer on as if it were whole.
        if (step.notice && !watcher) throw new GangwayError('too_large', notices[step.notice]);
        return { text: textOf(step) };
      }

      const route = { ...scope.route, sources: [...sources] };
      const calling = { ...task, scope: { ...scope, route } };
      const ends = await Promise.all(
        calls.map((at) => this.makeCall(calling, at.call, at.position)),
      );
      run.signal.throwIfAborted();
      if (ends.some((end) => 'card' in end)) return { waiting: true };
      for (const slug of run.connectorsCalled(position)) sources.add(slug);
      outOfCalls ||= ends.some((end) => 'error' in end && end.error.code === 'call_limit');
      items.push(stepItem(items.at(-1)!, step, { runId: run.id, journal: run, position }));
    }
  }

  private async makeCall(task: AgentTask, call: StepCall, position: string): Promise<CallEnd> {
    const { run, scope, watcher } = task;
    const { target, meant = call } = call;
    switch (target.kind) {
      case 'tool':
        return this.executor.call(target.linked ? following(scope, target.path) : scope, {
          position,
          path: target.path,
          arguments: meant.arguments,
          onProgress: watcher && ((progress) => watcher.progress(position, progress)),
          onCut: (whole) => this.wholeResults.keep(run, position, whole),
        });
      case 'connect':
        return this.executor.connect(scope, position, target.connector);
      case 'not_offered':
        return this.executor.refuse(scope, { position, path: meant.alias });
      default:
        return target.outcome;
    }
  }
}
