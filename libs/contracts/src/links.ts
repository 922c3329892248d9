import type { EmbeddedUserRef } from './embedded-users.ts';
import type { Integer, Time } from './json.ts';

/** The page of every link. The secret is in the fragment, which reaches no log and no link preview. */
export const linkPath = '/link';

/** The query parameter that brings a code to the host's `return_url`. */
export const linkCodeParameter = 'gangway_code';

/** What a link is for: a connector's slug, or the `cardId` of an approval. */
export interface LinkTerms {
  connector?: string;
  /** The name or id of the account to connect again. It is needed if the user has several. */
  account?: string;
  /** Connects one more account, beside those that the user has. */
  add?: boolean;
  card_id?: string;
  /** A page of one of the project's `embed_origins`. Without it, connecting ends with a code. */
  return_url?: string;
  /** 900 by default, and at most 3600. */
  ttl_seconds?: Integer;
}

/** `POST /v1/orgs/{org}/projects/{project}/links` */
export interface LinkRequest extends EmbeddedUserRef, LinkTerms {
  /** As in the user's tokens, since policy decides what they may connect. */
  attributes?: Record<string, unknown>;
}

export type Link = {
  /** Send it to the user alone, and never to a model. */
  url: string;
  expires_at: Time;
} & (
  { kind: 'connect'; connector: string; consent_id: string } | { kind: 'approval'; card_id: string }
);

/** `POST /v1/orgs/{org}/projects/{project}/links/confirm`. The user is whoever brought the code. */
export interface LinkConfirmation extends EmbeddedUserRef {
  code: string;
}

export interface LinkConfirmed {
  connector: string;
  /** Which account was connected, where the provider reveals it. */
  account?: string;
}
