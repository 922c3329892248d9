import { Readable } from 'node:stream';
import { Controller, Get, Header, Param, Query, StreamableFile } from '@nestjs/common';
import { stringify } from 'csv-stringify/sync';
import { z } from 'zod';
import { parse } from '#server';
import type { Actor } from '../../platform/permissions/actor.ts';
import {
  Allow,
  CurrentActor,
  CurrentProject,
  type ProjectRef,
} from '../../platform/permissions/allow.ts';
import { auditFilter, type AuditScope } from './audit-filter.ts';
import { AuditLog } from './audit-log.ts';
import { auditColumns, AuditSearch } from './audit-search.ts';
import type { AuditRecordType } from './audit.types.ts';

const exportQuery = auditFilter.extend({ format: z.enum(['csv', 'jsonl']).default('csv') });

const formats = {
  csv: {
    type: 'text/csv; charset=utf-8',
    // Excel reads UTF-8 only after a byte-order mark. In some locales it splits at an unquoted `;`.
    write: (records: AuditRecordType[], first: boolean): string =>
      stringify(records, {
        columns: auditColumns,
        header: first,
        bom: first,
        quoted_string: true,
        escape_formulas: true,
        record_delimiter: 'windows',
        cast: {
          date: (date) => date.toISOString(),
          object: (value) => ({ value: JSON.stringify(value), quoted: true }),
        },
      }),
  },
  jsonl: {
    type: 'application/x-ndjson; charset=utf-8',
    write: (records: AuditRecordType[]): string =>
      records.map((record) => `${JSON.stringify(record)}\n`).join(''),
  },
};

@Controller('/v1/orgs/:org')
export class AuditExportController {
  constructor(
    private readonly search: AuditSearch,
    private readonly auditLog: AuditLog,
  ) {}

  @Allow('org_admin')
  @Get('audit')
  @Header('cache-control', 'no-store')
  ofOrganisation(
    @CurrentActor() actor: Actor,
    @Param('org') org: string,
    @Query() query: unknown,
  ): Promise<StreamableFile> {
    return this.export(actor, { orgId: actor.orgId }, org, query);
  }

  @Allow('project_admin')
  @Get('projects/:project/audit')
  @Header('cache-control', 'no-store')
  ofProject(
    @CurrentActor() actor: Actor,
    @CurrentProject() { id, orgId, slug }: ProjectRef,
    @Query() query: unknown,
  ): Promise<StreamableFile> {
    return this.export(actor, { orgId, projectId: id }, slug, query);
  }

  private async export(
    actor: Actor,
    scope: AuditScope,
    name: string,
    query: unknown,
  ): Promise<StreamableFile> {
    const { format, ...filter } = parse(exportQuery, query);
    const { type, write } = formats[format];
    const detail = { format, ...filter };
    await this.auditLog.admin(actor, {
      action: 'audit.export',
      target: 'audit',
      projectId: scope.projectId,
      detail,
    });
    const pages = Readable.from(this.search.all(scope, filter), { highWaterMark: 1 });
    let written = 0;
    const text = pages.map((records: AuditRecordType[]) => write(records, written++ === 0));
    return new StreamableFile(text, {
      type,
      disposition: `attachment; filename="audit-${name}.${format}"`,
    });
  }
}
