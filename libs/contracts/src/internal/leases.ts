import { z } from 'zod';
import type { ConnectRequest } from '../cards.ts';
import {
  type ConsentStatus,
  type ConsentTicket,
  type Disconnection,
  maxAccountName,
} from '../connections.ts';
import type { ConnectorTls } from '../resources.ts';
import { type Empty, userOperation } from './operation.ts';

/** Ready headers for one connector and one user. The URL comes with them, so the two never part. */
export interface Lease {
  /** The account that it acts as, if the connector's auth mode has accounts. */
  accountId?: string;
  /** The provider's name for that account. */
  signedInAs?: string;
  url: string;
  headers: Record<string, string>;
  /** What is secret in those two, to be hidden wherever the server quotes it. */
  secrets: string[];
  tls?: ConnectorTls;
  /** Names the credential without revealing it. */
  fingerprint: string;
  /** Stays the same across refreshes, and differs by URL, account and headers. Sessions use it. */
  identity: string;
  /** Five minutes at most. */
  expiresInMs: number;
}

/** `renewed` says that the token was refreshed for this request. */
export type LeaseAnswer =
  | { lease: Lease; renewed?: boolean }
  | { authorizationRequired: Pick<ConnectRequest, 'reason' | 'scopes'> };

export interface ModelLease {
  baseUrl?: string;
  apiKey?: string;
  headers: Record<string, string>;
  expiresInMs: number;
}

/** Which credential a server refused. A report about an older one causes no refresh. */
const refusal = z.object({
  fingerprint: z.string(),
  status: z.union([z.literal(401), z.literal(403)]),
  /** The `WWW-Authenticate` header. */
  challenge: z.string().optional(),
});
export type LeaseRefusal = z.infer<typeof refusal>;

const connector = z.string();
/** The id or the name of one of the user's accounts. */
const account = z.string();

export const accountChange = z.strictObject({
  name: z
    .string()
    .trim()
    .min(1)
    .max(maxAccountName)
    .regex(/^\P{C}*$/u, 'It may hold no control or invisible characters')
    .optional(),
  default: z.literal(true).optional(),
});

export const leaseOperations = {
  /** Fails with `not_found` for a connector that policy hides, or with a diagnosis. */
  'leases.connector': userOperation<LeaseAnswer>()(
    z.object({ connector, accountId: z.uuid().optional(), refused: refusal.optional() }),
  ),
  'leases.model': userOperation<ModelLease>()(z.object({ model: z.string() })),
  'connections.ticket': userOperation<ConsentTicket>()(
    z.object({ connector, account: account.optional(), add: z.boolean().optional() }),
  ),
  'connections.consent': userOperation<ConsentStatus>()(z.object({ consentId: z.uuid() })),
  'connections.change': userOperation<Empty>()(
    z.object({ connector, account, change: accountChange }),
  ),
  /** Without an account, it disconnects them all. */
  'connections.disconnect': userOperation<Disconnection>()(
    z.object({ connector, account: account.optional() }),
  ),
};
