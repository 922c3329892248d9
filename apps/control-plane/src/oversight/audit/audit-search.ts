import { Injectable } from '@nestjs/common';
import type { Page, PageArgs } from '../../platform/graphql/pages.ts';
import { wordsIn } from '../../platform/keys/words.ts';
import type { Actor } from '../../platform/permissions/actor.ts';
import { AuditArguments } from './audit-arguments.ts';
import { AuditFiling } from './audit-filing.ts';
import type { AuditFilter, AuditScope } from './audit-filter.ts';
import { AuditLog } from './audit-log.ts';
import { AuditTermStore, type Conditions } from './audit-terms.store.ts';
import { AuditStore } from './audit.store.ts';
import type { AuditRecordType } from './audit.types.ts';

/** The fields of a record, in the order of an export's columns. */
export const auditColumns = [
  ...['id', 'at', 'type', 'project', 'userId', 'actor', 'customer', 'action', 'agent', 'door'],
  ...['connector', 'target', 'decision', 'rule', 'outcome', 'durationMs', 'inputTokens'],
  ...['outputTokens', 'runId', 'requestId', 'detail'],
  ...['providerModel', 'cachedInputTokens', 'cacheWriteTokens', 'cost', 'approvedBy', 'client'],
  ...['accountId', 'account', 'callId', 'arguments'],
];

/** Who reads the log, and which part of it. */
export interface Reading {
  actor: Actor;
  scope: AuditScope;
}

const exportPageSize = 1000;

@Injectable()
export class AuditSearch {
  constructor(
    private readonly store: AuditStore,
    private readonly filing: AuditFiling,
    private readonly terms: AuditTermStore,
    private readonly auditArguments: AuditArguments,
    private readonly auditLog: AuditLog,
  ) {}

  async page(
    scope: AuditScope,
    filter: AuditFilter,
    page: PageArgs,
  ): Promise<Page<AuditRecordType>> {
    if (!page.after) await this.filing.catchUp();
    return this.store.page({ ...filter, ...scope }, page, await this.conditionsOf(scope, filter));
  }

  /** Gives the records their arguments, once the log says who has read them. */
  async readArguments(
    { actor, scope }: Reading,
    records: readonly AuditRecordType[],
  ): Promise<void> {
    const ids = await this.auditArguments.open(scope.orgId, records);
    if (ids.length === 0) return;
    await this.auditLog.admin(actor, {
      action: 'audit.read_arguments',
      target: 'audit',
      projectId: scope.projectId,
      detail: { ids },
    });
  }

  /** Reads a page only when the last is used up, so a slow reader holds no connection. The caller records the export. */
  async *all(
    scope: AuditScope,
    filter: AuditFilter,
    withArguments: boolean,
  ): AsyncGenerator<AuditRecordType[]> {
    await this.filing.catchUp();
    const terms = await this.conditionsOf(scope, filter);
    let page: Page<AuditRecordType> | undefined;
    do {
      const next = { first: exportPageSize, after: page?.pageInfo.endCursor };
      page = await this.store.page({ ...filter, ...scope }, next, terms);
      if (withArguments) await this.auditArguments.open(scope.orgId, page.nodes);
      yield page.nodes;
    } while (page.pageInfo.hasNextPage);
  }

  /** For a webhook, whose settings are on record. */
  async byKeys(orgId: string, keys: string[], withArguments: boolean): Promise<AuditRecordType[]> {
    const records = await this.store.byKeys(orgId, keys);
    if (withArguments) await this.auditArguments.open(orgId, records);
    return records;
  }

  private async conditionsOf(
    { orgId }: AuditScope,
    { search }: AuditFilter,
  ): Promise<Conditions | undefined> {
    if (!search) return undefined;
    const terms = search
      .split(/\s+/)
      .map((term) => [...wordsIn(term)])
      .filter((words) => words.length > 0);
    if (terms.length === 0) return { sql: ['false'], values: {} };
    const hashes = await this.auditArguments.hashes(orgId, terms);
    return this.terms.conditions(
      orgId,
      terms.map((words, at) => ({ words, hashes: hashes[at] })),
    );
  }
}
