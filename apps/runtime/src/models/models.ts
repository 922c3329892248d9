import { Inject, Injectable } from '@nestjs/common';
import { GangwayError } from '#contracts';
import type { ProjectSnapshot, RuntimeModel } from '#contracts/internal';
import { Egress } from '#egress';
import { auditRecord } from '../audit/audit-record.ts';
import type { CallScope } from '../executor/call.ts';
import { patiently } from '../flows/patiently.ts';
import { Leases } from '../leases/leases.ts';
import type { Run } from '../runs/run.ts';
import type { RuntimeAgent } from '../toolbox/actor.ts';
import type { Offer } from '../toolbox/offer.ts';
import { askModel } from './ask-model.ts';
import type { ModelAnswer, ModelRequest } from './model-request.ts';

/** A reasoning model may think for minutes before it sends anything. */
const silenceMs = 180_000;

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

/** Asks a project's models under a lease, and audits each step with its usage. */
@Injectable()
export class Models {
  constructor(
    private readonly leases: Leases,
    @Inject(Egress) private readonly egress: Egress,
  ) {}

  async ask(
    { run, scope, offer, model }: { run: Run; scope: CallScope; offer: Offer; model: RuntimeModel },
    request: ModelRequest,
  ): Promise<ModelAnswer> {
    const startedAt = performance.now();
    const audit = (outcome: string, answer?: ModelAnswer): void =>
      run.audit(
        auditRecord(scope.caller, offer.access, {
          type: 'model',
          agent: scope.actor.agent,
          door: scope.door,
          runId: run.id,
          target: model.name,
          outcome,
          durationMs: Math.round(performance.now() - startedAt),
          inputTokens: answer?.inputTokens,
          outputTokens: answer?.outputTokens,
        }),
      );
    try {
      const lease = await patiently(run, () => this.leases.model(scope.caller, model.name));
      const http = this.egress.for({ orgSlug: offer.project.orgSlug, purpose: 'model' });
      const answer = await askModel({ model, lease, http, silenceMs }, request);
      audit('ok', answer);
      return answer;
    } catch (error) {
      const code = error instanceof GangwayError ? error.code : 'unavailable';
      audit(request.signal.aborted ? 'cancelled' : code);
      throw error;
    }
  }
}
