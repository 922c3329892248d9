import type { JsonObject, Time } from './json.ts';
import type { Elicitation } from './tools.ts';

export const cardLifeMs = 15 * 60_000;

export interface ConnectRequest {
  kind: 'connect';
  connector: string;
  displayName: string;
  reason: 'not_connected' | 'needs_reconnect' | 'more_access';
  /** With `more_access`: the scopes that the server asked for. */
  scopes?: string[];
  /** Which account to connect again, and its name, if the user has several. */
  accountId?: string;
  account?: string;
}

/** Those who meet an `approvers` condition. One of them has to approve. */
export interface Approvers {
  /** A digest of the condition, which itself stays in the control plane. */
  id: string;
  /** In words, such as "someone in finance". */
  who: string;
}

/** Whom a call waits for, in words. */
export function approversInWords(approvers: readonly Approvers[]): string {
  return new Intl.ListFormat('en').format(new Set(approvers.map(({ who }) => who)));
}

export interface ApprovalRequest {
  kind: 'approval';
  path: string;
  name: string;
  connector?: string;
  displayName: string;
  arguments: JsonObject;
  /** The server's title for the tool. */
  title?: string;
  /** The account that the call acts as, in words, if the user has several or its provider names it. */
  account?: string;
  /** The provider's name for that account. The call does not run if it has changed. */
  signedInAs?: string;
  /** Set when the guard holds the call: the names of what the model has read from. */
  sources?: string[];
  /** Set when another version of the chat made this very write, or may have. */
  repeats?: 'sent' | 'unknown';
  /** Whether the tool only reads, by its server's word. */
  readOnly?: boolean;
  /** What an answer with `remember` allows. Without this, an approval holds once. */
  covers?: AllowanceTerms[];
  /** Set when others decide. Each entry needs an approval, and the caller can only withdraw. */
  approvers?: Approvers[];
  /** With `approvers`: the caller's name and address. */
  requestedBy?: string;
  /** On the caller's own card: who is asked once they have approved. */
  thenAsks?: string;
  /** How long the card waits, if a rule says. */
  waitsMs?: number;
}

export interface ApproverDecision {
  userId: string;
  /** The approver's name and address. */
  by: string;
  action: 'accept' | 'decline';
  /** For the caller and the model. Up to 1,000 characters. */
  reason?: string;
  /** The ids of the card's `approvers` that it answers for. */
  meets: string[];
  at: Time;
}

/** One thing that an approval which lasts can allow. A call may need several. */
export interface AllowanceTerms {
  connector?: string;
  /** One tool. Without it, any read at the connector. */
  path?: string;
  /** What the model has read from. Without it, the allowance answers a rule that asks. */
  source?: string;
  /** A digest of the connector and the tool's definition. The allowance lapses if they change. */
  version: string;
  /** Once given: the account that it holds for, which is that of its card. */
  accountId?: string;
}

/** An approval that lasts. */
export interface Allowance {
  id: string;
  /** The tool's name. Without it, any read at the server is allowed. */
  tool?: string;
  /** The display name of the server. */
  server?: string;
  /** The name of the account that it holds for, if the user has several there. */
  account?: string;
  /** The display name of what the model had read from, if that is why it asked. */
  source?: string;
  /** The id of the conversation that it is limited to. */
  conversation?: string;
  createdAt: Time;
}

export interface QuestionRequest {
  kind: 'question';
  connector: string;
  displayName: string;
  question: Elicitation;
}

export type CardRequest = ConnectRequest | ApprovalRequest | QuestionRequest;

/** `dismissed` is "Not now"; `cancelled` follows a new message, Stop or a switch of account. */
export type CardState = 'pending' | 'accepted' | 'declined' | 'dismissed' | 'cancelled' | 'expired';

export type Card<R extends CardRequest = CardRequest> = R & {
  id: string;
  state: CardState;
  expiresAt: Time;
  /** What the `approvers` of an approval have said so far. */
  decisions?: ApproverDecision[];
  /** The form values of an accepted question. */
  content?: JsonObject;
};

/** `POST /v1/cards/{id}` */
export interface CardAnswer {
  action: 'accept' | 'decline' | 'dismiss';
  /** With `accept` of an approval that has `covers`: how long the approval lasts. */
  remember?: 'conversation' | 'always';
  content?: JsonObject;
}
