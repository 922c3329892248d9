// A second person's approval: what approvers and hosts see and send.
import type { ApprovalRequest, ApproverDecision, Card } from './cards.ts';
import type { EmbeddedUserRef } from './embedded-users.ts';
import type { Integer } from './json.ts';

export const maxReasonLength = 1000;

/** Another person's call. */
export type Approval = Card<ApprovalRequest> & {
  /** An embedded caller, as their host knows them. */
  caller?: EmbeddedUserRef;
};

/** `GET /v1/approvals` */
export interface ApprovalList {
  /** Whether any rule of the project names the user as an approver. */
  approver: boolean;
  /** How many calls wait for them, on all pages. */
  total: Integer;
  /** The soonest to expire come first. */
  approvals: Approval[];
  nextCursor?: string;
}

/** `POST /v1/approvals/{id}` */
export type ApprovalAnswer = Pick<ApproverDecision, 'action' | 'reason'>;

/** `GET /v1/orgs/{org}/projects/{project}/approvals` */
export interface HostApprovalList {
  /** One that is `pending` waits for an approver. Any other waits for you to resume its caller. */
  approvals: Approval[];
  next_cursor?: string;
}
