import { Inject, Injectable } from '@nestjs/common';
import { GangwayError, type Step } from '#contracts';
import type { RuntimeModel } from '#contracts/internal';
import { agentRoute } from '#policy';
import { SETTINGS, type Settings } from '#server';
import type { CallScope } from '../../tools/calls/call.ts';
import { retryInFlow } from '../../runs/retry.ts';
import { Memories } from '../../tools/built-ins/memories.ts';
import { type ModelRequest, originOf } from '../models/model-request.ts';
import { modelLabel, modelOf, Models } from '../asking/models.ts';
import type { Run } from '../../runs/run.ts';
import { Toolboxes } from '../../tools/toolbox/toolboxes.ts';
import { Attachments } from './attachments.ts';
import { askAdapting } from './ask-adapting.ts';
import type { Situation, StepPrompt } from '../prompt/epochs.ts';
import { isAnswered, type Item, pastCall } from '../history/history.ts';
import { type CallContext, notRun, resolveCall } from '../menu/resolve-calls.ts';
import { WholeResults } from './whole-results.ts';

export interface StepRequest {
  run: Run;
  scope: CallScope;
  agent: string;
  position: string;
  items: readonly Item[];
  outOfCalls: boolean;
  lastStep: boolean;
  onDelta?: ModelRequest['onDelta'];
}

/** How long a model that is down is passed over for its fallback. Each change costs the cache. */
const downMs = 60_000;
const outages = ['unavailable', 'unreachable', 'rate_limited', 'auth_expired'];

const afterLastStep = notRun('The turn ended, so this call was not made.');

export function isFinal({ notice }: Pick<Step, 'notice'>): boolean {
  return notice === 'step_limit' || notice === 'content_filter';
}

/** Has an agent's model, or else its fallback, take one step, and puts the step in the journal. */
@Injectable()
export class Steps {
  constructor(
    @Inject(SETTINGS) private readonly settings: Settings,
    private readonly toolboxes: Toolboxes,
    private readonly memories: Memories,
    private readonly models: Models,
    private readonly wholeResults: WholeResults,
    private readonly attachments: Attachments,
  ) {}

  async take(request: StepRequest): Promise<Step> {
    const { run, scope, items } = request;
    run.signal.throwIfAborted();
    // Read for every step, so that a change of policy holds in the middle of a turn.
    const agent = await retryInFlow(run, () => this.toolboxes.agent(scope.caller, request.agent));
    const { kind, name } = run.record;
    scope.route = agentRoute(agent.name, agent, kind === 'flow' ? name : undefined);
    const [offer, memories] = await retryInFlow(run, () =>
      Promise.all([
        this.toolboxes.offer(scope.caller, scope.route),
        this.memories.list(scope.caller),
      ]),
    );
    const toolLimit = this.settings.limits.tools_per_request;
    const situation = { agent, offer, memories, toolLimit, items };
    const step = await this.ask(request, situation, modelOf(offer.project, agent));
    run.setValue(request.position, 'model', step);
    return step;
  }

  private async ask(
    request: StepRequest,
    situation: Situation,
    model: RuntimeModel,
  ): Promise<Step> {
    const { run, scope, items, lastStep } = request;
    const { offer } = situation;
    const fallback = offer.project.models.find(({ name }) => name === model.fallback);
    const step: Step = { origin: originOf(model), model: modelLabel(model), parts: [] };
    let stored: StepPrompt['stored'] = {};
    let shown: string | undefined;
    let markDown: (() => void) | undefined;
    try {
      const link = await this.models.link({ run, scope, offer }, model);
      if (fallback && link.knowledge.downUntil > Date.now())
        return this.ask(request, situation, fallback);
      markDown = () => (link.knowledge.downUntil = Date.now() + downMs);
      const ask: typeof link.ask = (asked, lessons) =>
        this.attachments.sendWith(run, asked, (whole) => link.ask(whole, lessons));
      const { answer, menu, epoch } = await askAdapting({ ...link, ask }, situation, {
        mustAnswer: request.outOfCalls || lastStep,
        signal: run.signal,
        onPrompt: (prompt) => (stored = prompt.stored),
        onDelta: (type, delta) => {
          shown = (shown ?? '') + (type === 'text' ? delta : '');
          request.onDelta?.(type, delta);
        },
      });
      step.budgetWarning = answer.budgetWarning;
      step.notice = lastStep ? 'step_limit' : answer.cut;
      const context: CallContext = {
        menu,
        resultBytes: epoch.resultBytes / answer.parts.filter(({ type }) => type === 'call').length,
        pastCall: (id) => pastCall(items, id),
        wholeResult: async (id) =>
          (await retryInFlow(run, () => this.wholeResults.read(run, items, id))) ??
          this.attachments.text(run, items, id),
      };
      for (const part of answer.parts) {
        if (part.type !== 'call') step.parts.push(part);
        else if (isFinal(step)) step.parts.push({ ...part, target: afterLastStep });
        else step.parts.push(await resolveCall(part, context));
      }
      if (step.notice || isAnswered(step)) return { ...step, ...stored };
      throw new GangwayError('unavailable', `The model "${model.name}" gave no answer. Try again.`);
    } catch (error) {
      // The person has read this much, so the conversation keeps it.
      if (run.interruption === 'stop' && shown) {
        const parts = [{ type: 'text' as const, text: shown }];
        run.setValue(request.position, 'model', { ...step, ...stored, parts });
      }
      // What one provider's filter has stopped is not taken to another.
      const mayFallBack =
        error instanceof GangwayError &&
        !['invalid_request', 'budget_exceeded'].includes(error.code);
      if (!fallback || !mayFallBack || shown !== undefined || run.signal.aborted) throw error;
      if (outages.includes(error.code)) markDown?.();
      return this.ask(request, situation, fallback).catch((second: unknown) => {
        if (!(second instanceof GangwayError)) throw second;
        const message = `${error.message} Its fallback failed too. ${second.message}`;
        throw GangwayError.from({ ...second.toJSON(), message });
      });
    }
  }
}
