import { Controller, Inject, Param } from '@nestjs/common';
import { GangwayError, type ModelProbe } from '#contracts';
import { Egress } from '#egress';
import { AuditLog } from '../../platform/audit/audit-log.ts';
import { auditRecord } from '../../platform/audit/audit-record.ts';
import { Rates } from '../../platform/audit/rates.ts';
import type { Caller } from '../../platform/callers/caller.ts';
import { CurrentCaller, Serves } from '../access/requires.ts';
import { ControlPlane } from '../../platform/control-plane/control-plane.ts';
import { probeModel } from './probe-model.ts';

@Controller()
export class ModelProbeController {
  constructor(
    private readonly controlPlane: ControlPlane,
    private readonly rates: Rates,
    private readonly auditLog: AuditLog,
    @Inject(Egress) private readonly egress: Egress,
  ) {}

  /** It reads past every cache, since the model has usually been saved a moment ago. */
  @Serves('probeModel')
  async probe(@CurrentCaller() caller: Caller, @Param('name') name: string): Promise<ModelProbe> {
    const access = await this.controlPlane.call('access.read', {}, caller);
    if (!access.projectAdmin) {
      throw new GangwayError('not_found', "Only a project's admins can test its models.");
    }
    const { models, orgSlug } = await this.controlPlane.call('project.read', {}, caller);
    const model = models.find((candidate) => candidate.name === name);
    if (!model) throw new GangwayError('not_found', `This project has no model "${name}".`);
    this.auditLog.assertWritable();
    this.rates.take(caller, access, 'messages');

    const probe = await probeModel({
      model,
      http: this.egress.for({ orgSlug, purpose: 'model' }),
      lease: () => this.controlPlane.call('leases.model', { model: name }, caller),
    });
    const records = probe.stages.map(({ name: _stage, error, ...spent }) =>
      auditRecord(caller, access, {
        ...{ type: 'model', door: 'probe', target: name },
        outcome: error?.code ?? 'ok',
        ...spent,
      }),
    );
    await Promise.all(records.map((record) => this.auditLog.commit(record)));
    return probe;
  }
}
