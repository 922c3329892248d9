import { Body, Controller, Param, Query } from '@nestjs/common';
import { z } from 'zod';
import { type Approval, type ApprovalList, GangwayError } from '#contracts';
import { approvalAnswer, approvalPaging } from '#contracts/internal';
import { parse } from '#server';
import type { Caller } from '../../platform/callers/caller.ts';
import { ControlPlane } from '../../platform/control-plane/control-plane.ts';
import { CurrentCaller, Serves } from '../access/requires.ts';

@Controller()
export class ApprovalsController {
  constructor(private readonly controlPlane: ControlPlane) {}

  @Serves('listApprovals')
  list(@CurrentCaller() caller: Caller, @Query() query: unknown): Promise<ApprovalList> {
    return this.controlPlane.call('approvals.list', parse(approvalPaging, query), caller);
  }

  @Serves('decideApproval')
  decide(
    @CurrentCaller() caller: Caller,
    @Param('id') id: string,
    @Body() body: unknown,
  ): Promise<Approval> {
    if (!z.uuid().safeParse(id).success)
      throw new GangwayError('not_found', 'There is no such request that you may decide.');
    const decision = { id, ...parse(approvalAnswer, body) };
    return this.controlPlane.call('approvals.decide', decision, caller);
  }

  @Serves('resumeRuns')
  resume(@CurrentCaller() caller: Caller): Promise<{ resumed: number }> {
    return this.controlPlane.call('approvals.resume', {}, caller);
  }
}
