import { Controller, Get, Header, Param, Query, type StreamableFile } from '@nestjs/common';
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
import { exportFile, exportFormat } from './export-file.ts';

const exportQuery = auditFilter.extend({
  format: exportFormat,
  arguments: z.stringbool().default(true),
});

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
    const { format, arguments: withArguments, ...filter } = parse(exportQuery, query);
    // The words of a search may be those of an argument.
    const detail = {
      format,
      arguments: withArguments,
      ...filter,
      search: filter.search ? true : undefined,
    };
    await this.auditLog.admin(actor, {
      action: 'audit.export',
      target: 'audit',
      projectId: scope.projectId,
      detail,
    });
    const file = { name: `audit-${name}`, format, columns: auditColumns };
    return exportFile(file, this.search.all(scope, filter, withArguments));
  }
}
