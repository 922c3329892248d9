import { z } from 'zod';
import { storable } from '../../platform/database/storable.ts';
import { auditTypes } from './audit-record.entity.ts';

/** Without a project, the whole organisation. */
export interface AuditScope {
  orgId: string;
  projectId?: string;
}

const text = z.string().transform(storable).nullish();

export const pointInTime = z.coerce
  .date('Expected a time such as 2027-01-31T00:00:00Z')
  .min(new Date(0), 'Expected a time from 1970 on')
  .max(new Date('3000-01-01'), 'Expected a time before the year 3000');

/** Each field has an index, so that a rare value is found as quickly as a common one. */
export const auditFilter = z.strictObject({
  search: z
    .string()
    .trim()
    .max(500)
    .refine((search) => search.split(/\s+/).length <= 10, 'Use at most 10 words')
    .nullish(),
  id: z.guid().nullish(),
  from: pointInTime.nullish(),
  to: pointInTime.nullish(),
  type: z.enum(auditTypes).nullish(),
  userId: z.guid().nullish(),
  runId: z.guid().nullish(),
  actor: text,
  customer: text,
  agent: text,
  client: text,
  connector: text,
  target: text,
  decision: z.enum(['allow', 'ask', 'deny']).nullish(),
  outcome: text,
  failed: z.union([z.boolean(), z.stringbool()]).nullish(),
});
export type AuditFilter = z.output<typeof auditFilter>;
