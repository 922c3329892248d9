import { randomUUID } from 'node:crypto';
import { clientLabel } from '#contracts';
import type { AuditRecord, Standing } from '#contracts/internal';
import type { Caller } from '../callers/caller.ts';

type Known = 'id' | 'at' | 'orgId' | 'projectId' | 'userId' | 'customer' | 'requestId';

/** `access` is absent when the caller was refused before it could be read. */
export function auditRecord(
  caller: Caller,
  access: Standing | undefined,
  fields: Omit<AuditRecord, Known>,
): AuditRecord {
  return {
    id: randomUUID(),
    at: Date.now(),
    orgId: caller.orgId,
    projectId: caller.projectId,
    userId: caller.userId,
    customer: access?.user.customer,
    client: caller.client && clientLabel(caller.client),
    requestId: caller.requestId,
    ...fields,
  };
}
