import { Controller, Get, Header, Query, type StreamableFile } from '@nestjs/common';
import { z } from 'zod';
import { inTurns, parse } from '#server';
import { Allow, CurrentProject, type ProjectRef } from '../../platform/permissions/allow.ts';
import { AuditFiling } from './audit-filing.ts';
import { exportFile, exportFormat } from './export-file.ts';
import { dimensions, SpendStore } from './spend.store.ts';
import { timeRange } from './usage-spans.ts';

const exportQuery = z.strictObject({
  ...timeRange.shape,
  format: exportFormat,
  by: z
    .string()
    .default('')
    .transform((names): unknown => names.split(',').filter(Boolean))
    .pipe(dimensions),
});

const measures = [
  ...['cost', 'modelSteps', 'unpricedSteps'],
  ...['inputTokens', 'cachedInputTokens', 'cacheWriteTokens', 'outputTokens'],
];
const pageRows = 500;

@Controller('/v1/orgs/:org/projects/:project/spend')
export class SpendExportController {
  constructor(
    private readonly spend: SpendStore,
    private readonly filing: AuditFiling,
  ) {}

  @Allow('project_admin')
  @Get()
  @Header('cache-control', 'no-store')
  async export(
    @CurrentProject() project: ProjectRef,
    @Query() query: unknown,
  ): Promise<StreamableFile> {
    const { format, by, ...range } = parse(exportQuery, query);
    await this.filing.catchUp();
    const rows = await this.spend.rows(project, by, range);
    const pages = Array.from({ length: Math.ceil(rows.length / pageRows) || 1 }, (_, page) =>
      rows.slice(page * pageRows, (page + 1) * pageRows),
    );
    const columns = [...by.flatMap((one) => (one === 'user' ? [one, 'userId'] : one)), ...measures];
    const file = { name: `spend-${project.slug}`, format, columns };
    return exportFile(file, inTurns([project.orgId], pages));
  }
}
