import { type ApproverDecision, approversInWords, type Card } from '#contracts';
import { exactText } from './exact-json.ts';

/** Who has yet to decide a card, unless that is its own user. */
export function waitsFor(card: Card): string | undefined {
  if (card.kind !== 'approval' || !card.approvers) return undefined;
  const met = card.decisions?.flatMap(({ meets }) => meets) ?? [];
  return exactText(approversInWords(card.approvers.filter(({ id }) => !met.includes(id))));
}

/** One approver's decision, with their reason. */
export function decisionInWords({ by, action, reason }: ApproverDecision, tool: string): string {
  const decided = exactText(`${by} ${action === 'accept' ? 'approved' : 'denied'} ${tool}`);
  return reason ? `${decided}: “${reason}”` : decided;
}
