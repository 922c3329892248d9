import { Injectable } from '@nestjs/common';
import type { AuditRecord } from '#contracts/internal';
import { log } from '#server';
import { storable } from '../../platform/database/storable.ts';
import { AuditArguments } from './audit-arguments.ts';

const uuid = /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i;
/** An index entry holds at most 2,700 bytes, and a caller can name a tool of any length. */
const maxTextLength = 512;
const maxInteger = 2 ** 31 - 1;
const latestTime = Date.UTC(3000);

export function auditText(value: string | undefined): string | undefined {
  return value && storable(value.slice(0, maxTextLength));
}

function whole(value: number | undefined): number | undefined {
  return value && Math.min(Math.max(Math.round(value), 0), maxInteger);
}

function isSound({ id, orgId, projectId, userId, at }: AuditRecord): boolean {
  return (
    [id, orgId, projectId, userId].every((value) => uuid.test(value)) && at > 0 && at < latestTime
  );
}

function rowOf(record: AuditRecord): object {
  return {
    id: record.id,
    at: new Date(record.at).toISOString(),
    org_id: record.orgId,
    project_id: record.projectId,
    user_id: record.userId,
    run_id: uuid.test(record.runId ?? '') ? record.runId : undefined,
    type: record.type,
    door: record.door,
    client: auditText(record.client),
    decision: record.decision,
    customer: auditText(record.customer),
    agent: auditText(record.agent),
    connector: auditText(record.connector),
    account_id: uuid.test(record.accountId ?? '') ? record.accountId : undefined,
    account: auditText(record.account),
    call_id: uuid.test(record.callId ?? '') ? record.callId : undefined,
    target: auditText(record.target),
    rule: auditText(record.rule),
    approved_by: record.approvedBy?.filter((id) => uuid.test(id)).join(),
    outcome: auditText(record.outcome),
    request_id: auditText(record.requestId),
    duration_ms: whole(record.durationMs),
    input_tokens: whole(record.inputTokens),
    cached_input_tokens: whole(record.cachedInputTokens),
    cache_write_tokens: whole(record.cacheWriteTokens),
    output_tokens: whole(record.outputTokens),
    provider_model: auditText(record.providerModel),
    cost: record.cost && Math.min(Math.max(record.cost, 0), maxInteger),
  };
}

/** A row of `audit_batches`. With no records, there is none to store. */
export interface Batch {
  records: string | null;
  arguments: string | null;
}

@Injectable()
export class AuditBatches {
  constructor(private readonly auditArguments: AuditArguments) {}

  /** Every value is made to fit its column here, so that filing cannot fail, and no record can hold up the others. */
  async of(records: AuditRecord[], mayWrite: (orgId: string) => boolean): Promise<Batch> {
    const kept = records.filter((record) => isSound(record) && mayWrite(record.orgId));
    if (kept.length < records.length) {
      log.error(
        { count: records.length - kept.length },
        'Malformed or foreign audit records were dropped',
      );
    }
    return {
      records: kept.length ? JSON.stringify(kept.map(rowOf)) : null,
      arguments: await this.auditArguments.seal(kept),
    };
  }
}
