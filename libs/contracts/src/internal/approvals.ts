import { z } from 'zod';
import { type Approval, type ApprovalList, maxReasonLength } from '../approvals.ts';
import { userOperation } from './operation.ts';

export const approvalPaging = z.object({
  limit: z.coerce.number().int().min(0).max(50).default(20),
  cursor: z.uuid('Give the cursor of the page before').optional(),
});

export const approvalAnswer = z.strictObject({
  action: z.enum(['accept', 'decline']),
  reason: z
    .string()
    .trim()
    .max(maxReasonLength)
    .transform((text) => text || undefined)
    .optional(),
});

export const approvalOperations = {
  /** Other people's calls that wait for this user. */
  'approvals.list': userOperation<ApprovalList>()(approvalPaging),
  'approvals.decide': userOperation<Approval>()(approvalAnswer.extend({ id: z.uuid() })),
  /** An embedded user's token is their host's word for them, which their decided runs wait for. */
  'approvals.resume': userOperation<{ resumed: number }>()(z.object({})),
};
