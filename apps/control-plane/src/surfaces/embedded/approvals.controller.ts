import { Controller, Get, Header, Query } from '@nestjs/common';
import { z } from 'zod';
import type { HostApprovalList } from '#contracts';
import { approvalPaging } from '#contracts/internal';
import { parse } from '#server';
import { hostId } from '../../access/tokens/host-id.ts';
import { Allow, CurrentProject, type ProjectRef } from '../../platform/permissions/allow.ts';
import { Approvals } from '../../runs/cards/approvals.ts';

const listQuery = z.strictObject({ ...approvalPaging.shape, customer_id: hostId.optional() });

/** Shows a host whose approval to seek, and whom to vouch for again. */
@Allow('host')
@Controller('/v1/orgs/:org/projects/:project')
export class HostApprovalsController {
  constructor(private readonly approvals: Approvals) {}

  @Get('approvals')
  @Header('cache-control', 'no-store')
  async list(
    @CurrentProject() project: ProjectRef,
    @Query() query: unknown,
  ): Promise<HostApprovalList> {
    const { customer_id: customerId, ...paging } = parse(listQuery, query);
    const { approvals, nextCursor } = await this.approvals.ofHost(project.id, customerId, paging);
    return { approvals, next_cursor: nextCursor };
  }
}
