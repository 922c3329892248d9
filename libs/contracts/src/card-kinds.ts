import { approversInWords, type Card, type CardRequest } from './cards.ts';
import type { ErrorCode, ErrorDetails } from './errors.ts';

/** What the servers need to know of one kind of card. */
interface CardKind<Request extends CardRequest> {
  /** The error, and the audit outcome, of a call that waits for such a card. */
  code: Extract<ErrorCode, 'authorization_required' | 'approval_required'>;
  /** What that error carries beside the link. */
  details(card: Card<Request>): ErrorDetails;
  /** The page, under its organisation, where a person acts on it outside a chat. */
  page(card: Card<Request>): string;
  /** What it is about: a connector's slug or a tool's path. */
  subject(card: Request): string;
  /** What a program's user has to do. The link follows. */
  need(card: Request): string;
}

const answered = {
  code: 'approval_required',
  details: ({ id }: Card) => ({ cardId: id }),
  page: ({ id }: Card) => `cards/${id}`,
} as const;

const lacks = {
  not_connected: 'is not connected',
  needs_reconnect: 'has to be connected again',
  more_access: 'needs more access than you have given it',
};

const cardKinds: { [Request in CardRequest as Request['kind']]: CardKind<Request> } = {
  connect: {
    code: 'authorization_required',
    details: ({ connector, accountId }) => ({ connector, accountId }),
    page: ({ connector }) => `connect/${connector}`,
    subject: ({ connector }) => connector,
    need: ({ displayName, account, reason }) =>
      `${account ? `The account "${account}" at ` : ''}${displayName} ${lacks[reason]}. Connect it`,
  },
  approval: {
    ...answered,
    subject: ({ path }) => path,
    details: ({ id, approvers }) => ({
      cardId: id,
      approvers: approvers && approversInWords(approvers),
    }),
    need: ({ path, approvers }) =>
      approvers
        ? `The call of ${path} waits for the approval of ${approversInWords(approvers)}. Wait for their decision`
        : `The call of ${path} needs your approval. Give it`,
  },
  question: {
    ...answered,
    subject: ({ connector }) => connector,
    need: ({ displayName }) => `${displayName} has a question for you. Answer it`,
  },
};

export function kindOf(card: CardRequest): CardKind<CardRequest> {
  return cardKinds[card.kind];
}
