import { hash } from 'node:crypto';
import { Inject, Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { GangwayError, type Readable } from '#contracts';
import type { ProjectSnapshot, RuntimeModel } from '#contracts/internal';
import { Egress } from '#egress';
import { AuditLog } from '../../platform/audit/audit-log.ts';
import { auditRecord } from '../../platform/audit/audit-record.ts';
import type { CallScope } from '../../tools/calls/call.ts';
import { retryInFlow } from '../../runs/retry.ts';
import { Leases } from '../../platform/leases/leases.ts';
import type { Run } from '../../runs/run.ts';
import type { RuntimeAgent } from '../../tools/toolbox/tool.ts';
import type { Offer } from '../../tools/toolbox/offer.ts';
import { askModel, silenceMs } from './ask-model.ts';
import { Budgets, estimatedUsage, hasBudget } from './budgets.ts';
import { costOf } from './cost.ts';
import { type Lessons, type ModelKnowledge, noKnowledge, readableBy } from '../models/lessons.ts';
import type { ModelAnswer, ModelRequest, Usage } from '../models/model-request.ts';
import { weakMemo } from '../models/weak-memo.ts';

/** A provider may raise a limit, and a guess may have been wrong. */
const knowledgeLifeMs = 6 * 3_600_000;

/** A model that is ready to be asked. */
export interface ModelLink {
  model: RuntimeModel;
  knowledge: ModelKnowledge;
  ask(request: ModelRequest, lessons: Lessons): Promise<ModelAnswer>;
}

export function modelOf(project: ProjectSnapshot, agent: RuntimeAgent): RuntimeModel {
  const model = project.models.find(({ name }) => name === agent.model);
  if (model) return model;
  throw new GangwayError(
    'config_error',
    `The agent "${agent.name}" has no model. An admin must add models/${agent.model}.yaml.`,
  );
}

/** What the chat calls a model. */
export function modelLabel({ displayName, model }: RuntimeModel): string {
  return displayName ?? model;
}

/** A digest of the settings that decide what a model is sent. */
export const modelKey = weakMemo(({ displayName, prices, fallback, ...settings }: RuntimeModel) =>
  hash('sha256', JSON.stringify(settings), 'base64url').slice(0, 12),
);

/** Asks a project's models under a lease, and audits each request with its usage. */
@Injectable()
export class Models {
  private readonly knowledge = new LRUCache<string, ModelKnowledge>({
    max: 10_000,
    ttl: knowledgeLifeMs,
    memoMethod: noKnowledge,
  });
  /** The same, for a reader who has no lease, and so cannot know the model's address. */
  private readonly lastLinked = new LRUCache<string, ModelKnowledge>({
    max: 10_000,
    ttl: knowledgeLifeMs,
  });

  constructor(
    private readonly leases: Leases,
    private readonly auditLog: AuditLog,
    private readonly budgets: Budgets,
    @Inject(Egress) private readonly egress: Egress,
  ) {}

  /** The attachments that a model reads, as far as this runtime has found out. */
  readable(project: ProjectSnapshot, model: RuntimeModel): Readable {
    return readableBy(
      model,
      this.lastLinked.get(`${project.id} ${modelKey(model)}`)?.lessons ?? {},
    );
  }

  async link(
    {
      run,
      scope,
      offer,
    }: { run?: Run; scope: Pick<CallScope, 'caller' | 'route' | 'door'>; offer: Offer },
    model: RuntimeModel,
  ): Promise<ModelLink> {
    const budgeted = hasBudget(offer);
    const audit = (startedAt: number, outcome: string, usage?: Usage): Promise<void> | void => {
      const record = auditRecord(scope.caller, offer.access, {
        type: 'model',
        agent: scope.route.agent,
        door: scope.door,
        runId: run?.id,
        target: model.name,
        outcome,
        durationMs: Math.round(performance.now() - startedAt),
        ...usage,
        cost: usage && costOf(model.prices, usage),
      });
      // In a run, the record rides on the run's next write, unless the next step's check must see it.
      return run && !budgeted ? run.audit(record) : this.auditLog.commit(record);
    };
    const failed =
      (startedAt: number, usage?: Usage) =>
      async (error: unknown): Promise<never> => {
        const code = error instanceof GangwayError ? error.code : 'unavailable';
        await audit(startedAt, run?.signal.aborted ? 'cancelled' : code, usage);
        throw error;
      };
    const lease = await retryInFlow(run, () => this.leases.model(scope.caller, model.name)).catch(
      failed(performance.now()),
    );
    const http = this.egress.for({ orgSlug: offer.project.orgSlug, purpose: 'model' });
    const key = `${offer.project.id} ${modelKey(model)}`;
    const knowledge = this.knowledge.memo(`${key} ${lease.baseUrl}`);
    if (this.lastLinked.get(key) !== knowledge) this.lastLinked.set(key, knowledge);
    return {
      model,
      knowledge,
      ask: async (request, lessons) => {
        const budgetWarning = await retryInFlow(run, () => this.budgets.check(scope.caller, offer));
        const startedAt = performance.now();
        let written = 0;
        const onDelta: ModelRequest['onDelta'] = (type, delta) => {
          written += delta.length;
          request.onDelta(type, delta);
        };
        const estimate = (): Usage | undefined =>
          budgeted ? estimatedUsage(request, written) : undefined;
        const answer = await askModel(
          { model, lease, http, lessons, silenceMs },
          { ...request, onDelta },
        ).catch((error: unknown) => failed(startedAt, written > 0 ? estimate() : undefined)(error));
        const { usage } = answer;
        await audit(startedAt, 'ok', usage.inputTokens ? usage : { ...usage, ...estimate() });
        return { ...answer, budgetWarning };
      },
    };
  }
}
