import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import { Database } from '../../platform/database/database.ts';
import { storable } from '../../platform/database/storable.ts';
import { readNewestFirst } from '../../platform/graphql/newest-first.ts';
import type { Page, PageArgs } from '../../platform/graphql/pages.ts';
import { AuditFiling } from './audit-filing.ts';
import { auditTypes } from './audit-record.entity.ts';
import type { AuditRecordType } from './audit.types.ts';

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
  from: pointInTime.nullish(),
  to: pointInTime.nullish(),
  type: z.enum(auditTypes).nullish(),
  userId: z.guid().nullish(),
  runId: z.guid().nullish(),
  actor: text,
  customer: text,
  agent: text,
  connector: text,
  target: text,
  decision: z.enum(['allow', 'ask', 'deny']).nullish(),
  outcome: text,
  failed: z.union([z.boolean(), z.stringbool()]).nullish(),
});
export type AuditFilter = z.output<typeof auditFilter>;

const comparisons: Record<keyof (AuditFilter & AuditScope), string> = {
  orgId: 'org_id =',
  projectId: 'project_id =',
  from: 'at >=',
  to: 'at <',
  type: 'type =',
  userId: 'user_id =',
  runId: 'run_id =',
  actor: 'actor =',
  customer: 'customer =',
  agent: 'agent =',
  connector: 'connector =',
  target: 'target =',
  decision: 'decision =',
  outcome: 'outcome =',
  failed: "(outcome <> 'ok') =",
};

/** The fields of a record, in the order of an export's columns. */
export const auditColumns = [
  ...['id', 'at', 'type', 'project', 'userId', 'actor', 'customer', 'action', 'agent', 'door'],
  ...['connector', 'target', 'decision', 'rule', 'outcome', 'durationMs', 'inputTokens'],
  ...['outputTokens', 'runId', 'requestId', 'detail'],
  ...['providerModel', 'cachedInputTokens', 'cacheWriteTokens', 'cost'],
];

const select = `
  SELECT id, at, type, (SELECT slug FROM projects WHERE projects.id = project_id) AS project, user_id,
    actor, customer, action, agent, door, connector, target, decision, rule, outcome, duration_ms,
    input_tokens, output_tokens, run_id, request_id, detail::json,
    provider_model, cached_input_tokens, cache_write_tokens, cost
  FROM audit_records`;

const exportPageSize = 1000;

@Injectable()
export class AuditSearch {
  constructor(
    private readonly database: Database,
    private readonly filing: AuditFiling,
  ) {}

  async page(
    scope: AuditScope,
    filter: AuditFilter,
    page: PageArgs,
  ): Promise<Page<AuditRecordType>> {
    if (!page.after) await this.filing.catchUp();
    const given = Object.entries({ ...filter, ...scope }).filter(([, value]) => value != null);
    const conditions = given.map(
      ([field], index) => `${comparisons[field as keyof typeof comparisons]} $${index + 1}`,
    );
    return readNewestFirst<AuditRecordType>(this.database, page, {
      select: `${select} WHERE ${conditions.join(' AND ')}`,
      values: given.map(([, value]) => value),
      time: ['at', ({ at }) => at],
    });
  }

  /** Reads a page only when the last is used up, so a slow reader holds no connection. */
  async *all(scope: AuditScope, filter: AuditFilter): AsyncGenerator<AuditRecordType[]> {
    let page: Page<AuditRecordType> | undefined;
    do {
      page = await this.page(scope, filter, {
        first: exportPageSize,
        after: page?.pageInfo.endCursor,
      });
      yield page.nodes;
    } while (page.pageInfo.hasNextPage);
  }
}
