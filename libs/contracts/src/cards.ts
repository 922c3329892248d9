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
}

export interface ApprovalRequest {
  kind: 'approval';
  path: string;
  name: string;
  connector?: string;
  displayName: string;
  arguments: JsonObject;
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
  /** The form values of an accepted question. */
  content?: JsonObject;
};

/** `POST /v1/cards/{id}` */
export interface CardAnswer {
  action: 'accept' | 'decline' | 'dismiss';
  content?: JsonObject;
}
