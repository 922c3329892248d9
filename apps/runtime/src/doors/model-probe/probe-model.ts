import { randomInt } from 'node:crypto';
import {
  type CallOutcome,
  GangwayError,
  type ModelProbe,
  modelProbeStages,
  type ModelProbeStage,
  type Step,
} from '#contracts';
import type { ModelLease, RuntimeModel } from '#contracts/internal';
import type { EgressClient } from '#egress';
import { askAdapting } from '../../agents/loop/ask-adapting.ts';
import { isAnswered, type Item, stepItem, userItem } from '../../agents/history/history.ts';
import { callsOf, notices, textOf } from '../../agents/history/step.ts';
import { resolveCall } from '../../agents/menu/resolve-calls.ts';
import { askModel, silenceMs } from '../../agents/asking/ask-model.ts';
import { costOf } from '../../agents/asking/cost.ts';
import { noKnowledge } from '../../agents/models/lessons.ts';
import { originOf } from '../../agents/models/model-request.ts';
import type { ModelLink } from '../../agents/asking/models.ts';
import { Journal } from '../../runs/journal.ts';
import { lessonsInWords } from './lessons-in-words.ts';
import { codeTool, probeSituation } from './probe-situation.ts';

export interface ProbeTarget {
  model: RuntimeModel;
  http: EgressClient;
  /** Its failure, such as a variable that is not set, is reported as that of the first stage. */
  lease(): ModelLease | Promise<ModelLease>;
}

/** A local server may first have to load the model. */
const stageMs = 120_000;

const unusable = (message: string): GangwayError => new GangwayError('config_error', message);

/** A conversation that is kept in memory, and whose steps are made as a chat's are. */
class Exchange {
  /** It starts with none, so that the probe finds every lesson for itself. */
  readonly knowledge = noKnowledge();
  private readonly items: Item[] = [];
  private readonly code = String(randomInt(100_000, 1_000_000));
  private turns = 0;

  constructor(private readonly target: ProbeTarget) {}

  /** What each stage does. One that throws has failed. */
  readonly stages: Record<ModelProbeStage['name'], (stage: ModelProbeStage) => Promise<void>> = {
    text: async (stage) => {
      this.say('Say hello in a few words.');
      await this.step(stage, false);
    },
    tool_call: async (stage) => {
      this.say('Use your tool to get the code of the locker "blue". Then tell me the code.');
      const calls = callsOf(await this.step(stage), '').map(({ call }) => call);
      if (calls.some(({ target }) => target.kind === 'tool')) return;
      throw unusable(
        `The model ${calls.length > 0 ? 'made a call that does not fit the tool' : 'answered without calling the tool'}. Choose a model that can call tools, and turn that on if you run its server.`,
      );
    },
    tool_result: async (stage) => {
      if (
        textOf(await this.step(stage))
          .replace(/\D/g, '')
          .includes(this.code)
      )
        return;
      throw unusable(
        "The model did not give the code that the tool returned. Check that its server passes tools' results on, or choose a stronger model.",
      );
    },
    second_message: async (stage) => {
      this.say('Thank you. Which locker was that?');
      await this.step(stage);
    },
  };

  private say(text: string): void {
    this.items.push(userItem(this.turns++, { parts: [{ type: 'text', text }] }));
  }

  private async step(stage: ModelProbeStage, withTool = true): Promise<Step> {
    const { model, http } = this.target;
    const lease = await this.target.lease();
    const link: ModelLink = {
      model,
      knowledge: this.knowledge,
      ask: (request, lessons) => askModel({ model, lease, http, lessons, silenceMs }, request),
    };
    const signal = AbortSignal.timeout(stageMs);
    const { answer, menu, epoch, stored } = await askAdapting(
      link,
      probeSituation(this.items, withTool ? [codeTool] : []),
      { mustAnswer: false, signal, onDelta: () => undefined },
    ).catch((error: unknown) => {
      if (!signal.aborted) throw error;
      const message = `The model took over ${stageMs / 1000} s. Check its server, or lower its reasoning_effort.`;
      throw new GangwayError('unreachable', message);
    });
    Object.assign(stage, answer.usage, { cost: costOf(model.prices, answer.usage) });

    const context = { menu, resultBytes: epoch.resultBytes, wholeResult: async () => undefined };
    const parts = await Promise.all(
      answer.parts.map((part) => (part.type === 'call' ? resolveCall(part, context) : part)),
    );
    const step: Step = { origin: originOf(model), model: model.name, parts, ...stored };
    if (answer.cut === 'output_limit') {
      throw unusable(`${notices.output_limit} Raise max_output_tokens, or lower reasoning_effort.`);
    }
    if (answer.cut) throw unusable(notices[answer.cut]);
    if (!isAnswered(step))
      throw unusable('The model gave no answer. Check its model and provider.');

    const outcome: CallOutcome = {
      result: { content: [{ type: 'text', text: this.code }], isError: false },
    };
    const journal = new Journal(
      callsOf(step, '0').map(({ position }) => ({ type: 'result', position, outcome })),
    );
    this.items.push(stepItem(this.items.at(-1)!, step, { runId: '', journal, position: '0' }));
    return step;
  }
}

/** A chat's advice is for a passing outage. Whoever probes may well have the address wrong. */
function explained(error: GangwayError): ModelProbeStage['error'] {
  const { code, message, cause } = error;
  if (code !== 'unreachable' || !(cause instanceof GangwayError)) return { code, message };
  return {
    code,
    message: `${cause.message} Check the model's base_url, and that its server runs.`,
  };
}

/** Holds a short conversation with one model, never its fallback, up to the first stage that fails. */
export async function probeModel(target: ProbeTarget): Promise<ModelProbe> {
  const exchange = new Exchange(target);
  const stages: ModelProbeStage[] = [];
  for (const name of Object.keys(modelProbeStages) as ModelProbeStage['name'][]) {
    const stage: ModelProbeStage = { name, durationMs: 0 };
    const startedAt = performance.now();
    await exchange.stages[name](stage).catch((error: unknown) => {
      if (!(error instanceof GangwayError)) throw error;
      stage.error = explained(error);
    });
    stages.push({ ...stage, durationMs: Math.round(performance.now() - startedAt) });
    if (stage.error) break;
  }
  const ok = stages.every(({ error }) => !error);
  return { ok, stages, learned: lessonsInWords(exchange.knowledge.lessons) };
}
