import { Injectable } from '@nestjs/common';
import type { Page, PageArgs } from '../../platform/graphql/pages.ts';
import { AuditFiling } from './audit-filing.ts';
import type { AuditFilter, AuditScope } from './audit-filter.ts';
import { AuditStore } from './audit.store.ts';
import type { AuditRecordType } from './audit.types.ts';

/** The fields of a record, in the order of an export's columns. */
export const auditColumns = [
  ...['id', 'at', 'type', 'project', 'userId', 'actor', 'customer', 'action', 'agent', 'door'],
  ...['connector', 'target', 'decision', 'rule', 'outcome', 'durationMs', 'inputTokens'],
  ...['outputTokens', 'runId', 'requestId', 'detail'],
  ...['providerModel', 'cachedInputTokens', 'cacheWriteTokens', 'cost', 'approvedBy', 'client'],
];

const exportPageSize = 1000;

@Injectable()
export class AuditSearch {
  constructor(
    private readonly store: AuditStore,
    private readonly filing: AuditFiling,
  ) {}

  async page(
    scope: AuditScope,
    filter: AuditFilter,
    page: PageArgs,
  ): Promise<Page<AuditRecordType>> {
    if (!page.after) await this.filing.catchUp();
    return this.store.page({ ...filter, ...scope }, page);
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
