import { randomUUID } from 'node:crypto';
import type { QuestionAnswer } from '#contracts';
import type { Access, AuditRecord } from '#contracts/internal';
import type { Caller } from '../callers/caller.ts';
import type { Call } from '../../tools/executor/call.ts';

type Known = 'id' | 'at' | 'orgId' | 'projectId' | 'userId' | 'customer' | 'requestId';

/** `access` is absent when the caller was refused before it could be read. */
export function auditRecord(
  caller: Caller,
  access: Access | undefined,
  fields: Omit<AuditRecord, Known>,
): AuditRecord {
  return {
    id: randomUUID(),
    at: Date.now(),
    orgId: caller.orgId,
    projectId: caller.projectId,
    userId: caller.userId,
    customer: access?.user.customer,
    requestId: caller.requestId,
    ...fields,
  };
}

/** A server's prompt, during this call, for the model of a re-export client. */
export function samplingRecord(
  { scope, toolbox, tool, path }: Call,
  { action }: QuestionAnswer,
  durationMs: number,
): AuditRecord {
  return auditRecord(scope.caller, toolbox?.access, {
    type: 'sampling',
    agent: scope.actor.agent,
    door: scope.door,
    connector: tool?.connector?.slug,
    target: path,
    outcome: action === 'accept' ? 'ok' : 'declined',
    durationMs: Math.round(durationMs),
  });
}
