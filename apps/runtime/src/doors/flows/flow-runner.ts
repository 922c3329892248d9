import { Inject, Injectable } from '@nestjs/common';
import {
  type FlowStep,
  type FlowStepResult,
  GangwayError,
  type JsonObject,
  readJson,
  readJsonPausing,
  type ToolResult,
} from '#contracts';
import {
  agentRoute,
  evaluateCondition,
  flowRoute,
  renderTemplate,
  resolveReferences,
} from '#policy';
import { Lifecycle, pauseIfLong, publicError, SETTINGS, type Settings } from '#server';
import { Feed } from '../../platform/control-plane/feed.ts';
import { isShallow } from '../../tools/calls/arguments.ts';
import { runScope } from '../../tools/calls/call.ts';
import { Executor } from '../../tools/executor/executor.ts';
import { textOf } from '../../tools/calls/tool-result.ts';
import type { Run } from '../../runs/run.ts';
import { Runs } from '../../runs/runs.ts';
import { Toolboxes } from '../../tools/toolbox/toolboxes.ts';
import { Agents } from '../../agents/loop/agents.ts';
import { findFlow } from './find-flow.ts';
import { FlowSize } from './flow-size.ts';
import { type Lineage, Lineages } from './lineage.ts';
import { retryInFlow } from '../../runs/retry.ts';

/** What a step's templates can read. */
type References = { input: JsonObject; steps: JsonObject; user: JsonObject };

/** A step, with where it is and what has gone into it. */
type PlacedStep = { step: FlowStep; position: string; lineage: Lineage };

const waiting = Symbol('waiting');

/** Drives flow runs: new ones, and those that the feed offers after a pause or a runtime's death. */
@Injectable()
export class FlowRunner {
  constructor(
    private readonly executor: Executor,
    private readonly toolboxes: Toolboxes,
    private readonly agents: Agents,
    @Inject(SETTINGS) private readonly settings: Settings,
    runs: Runs,
    feed: Feed,
    lifecycle: Lifecycle,
  ) {
    feed.subscribe((event) => {
      if (event.type !== 'run' || event.event !== 'ready' || !runs.hasRoom(event.orgId)) return;
      lifecycle.spawn('flow', async () => {
        const { run } = await runs.adopt(event);
        if (run) await this.drive(run);
      });
    });
  }

  /** Goes as far as it can, and releases the run. */
  async drive(run: Run): Promise<void> {
    try {
      const output = await this.runSteps(run);
      await (output === waiting ? run.finish('waiting') : run.finish('done', { output }));
    } catch (error) {
      if (run.interruption) await run.finish('stopped');
      else await run.finish('failed', { error: publicError(error, run.caller.requestId).toJSON() });
    }
  }

  private async runSteps(run: Run): Promise<unknown> {
    const toolbox = await retryInFlow(run, () => this.toolboxes.for(run.caller));
    const size = new FlowSize(run, this.settings.limits);
    const flow = findFlow(toolbox, run.record.name);
    // An edit of the flow must not move the steps of a run that has begun.
    const steps = run.fix('', 'steps', () => flow.steps);
    await pauseIfLong();
    const input = (await readJsonPausing(run.record.input, pauseIfLong)) as JsonObject;
    const references: References = { input, steps: {}, user: toolbox.access.user };

    const lineages = new Lineages(run);
    let output: unknown;
    for (const [index, step] of steps.entries()) {
      const position = String(index);
      const result =
        run.value(position, 'step') ??
        (await this.runStep(run, { step, position, lineage: lineages.of(step) }, references, size));
      if (result === waiting) return waiting;
      if (result.error) {
        const message = `The step "${step.id}" failed. ${result.error.message}`;
        throw GangwayError.from({ ...result.error, message });
      }
      lineages.add(step, position);
      if (result.status === 'skipped') continue;
      output = result.output;
      references.steps = { ...references.steps, [step.id]: output };
    }
    return output;
  }

  private async runStep(
    run: Run,
    placed: PlacedStep,
    references: References,
    size: FlowSize,
  ): Promise<FlowStepResult | typeof waiting> {
    const { step, position } = placed;
    const { id } = step;
    let result: FlowStepResult;
    try {
      await size.takeTurn();
      run.signal.throwIfAborted();
      // Fixed, like the arguments, so that a step which has begun goes on as it began.
      const due = run.fix(position, 'due', () => {
        size.assertRoomForStep();
        return !step.if || evaluateCondition(step.if, references) === true;
      });
      const output = due ? await this.perform(run, placed, references, size) : undefined;
      if (output === waiting) return waiting;
      result = { id, status: due ? 'done' : 'skipped', output };
    } catch (error) {
      if (run.interruption) throw error;
      result = { id, status: 'failed', error: publicError(error, run.caller.requestId).toJSON() };
    }
    const outcome = run.outcome(position);
    if (outcome && 'result' in outcome) result.sessionLost = outcome.result.sessionLost;
    run.setValue(position, 'step', result);
    return result;
  }

  private async perform(
    run: Run,
    { step, position, lineage: { sources, byModel } }: PlacedStep,
    references: References,
    size: FlowSize,
  ): Promise<unknown> {
    const flow = run.record.name;
    if ('tool' in step) {
      let args = run.value(position, 'arguments');
      if (!args) {
        args = resolveReferences(step.arguments, references, size.argumentsCheck()) as JsonObject;
        await pauseIfLong();
        run.setValue(position, 'arguments', args);
      }
      await pauseIfLong();
      const request = { position, path: step.tool, arguments: args };
      // Arguments that a model wrote, or a condition that it decided, make the call the model's.
      const route = { ...flowRoute(flow, [step]), sources: byModel ? sources : undefined };
      const end = await this.executor.call(runScope(run, route, 'flow'), request);
      if ('error' in end) throw GangwayError.from(end.error);
      return 'card' in end ? waiting : outputOf(end.result);
    }

    const agent = await retryInFlow(run, () => this.toolboxes.agent(run.caller, step.agent));
    const scope = runScope(run, agentRoute(agent.name, agent, flow), 'flow');
    const prompt = run.fix(position, 'prompt', () => renderTemplate(step.prompt, references));
    const answer = await this.agents.answer({ run, scope, position, agent, prompt, sources });
    run.signal.throwIfAborted();
    return 'text' in answer ? answer.text : waiting;
  }
}

/** Many servers put JSON in a text block, and later steps need its fields. */
function outputOf(result: ToolResult): unknown {
  const text = textOf(result);
  if (result.isError) {
    throw new GangwayError('invalid_request', `The tool reported an error: ${text.slice(0, 2000)}`);
  }
  if (result.truncated) {
    throw new GangwayError(
      'too_large',
      "The tool ran, but its result was cut short, so later steps cannot rely on it. Ask it for less, or raise the connector's max_result_bytes.",
    );
  }
  if (result.structuredContent !== undefined) return result.structuredContent;
  if (!/^\s*[[{]/.test(text)) return text;
  try {
    const value: unknown = readJson(text);
    return isShallow(value) ? value : text;
  } catch {
    return text;
  }
}
