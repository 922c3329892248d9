import type { JsonObject } from '#contracts';
import type { EgressClient } from '#egress';
import type { CallAttempt, CallOwner, ToolCall } from './calls.ts';
import type {
  ListenEnd,
  Listener,
  Listing,
  ListingLimits,
  ListingOutcome,
  ResourceListener,
} from './listings.ts';

/** One server, as one credential reaches it. */
export interface Endpoint {
  http: EgressClient;
  url: string;
  headers: Record<string, string>;
  /** What is secret in the URL and headers. It is hidden wherever the server quotes it. */
  secrets?: readonly string[];
  /** What a listing learnt of the server's protocol. It saves the version probe. */
  handshake?: JsonObject;
  connectTimeoutMs: number;
  /** Whether the server is told that it may prompt a model. */
  sampling?: boolean;
  /** Whether it is told that it may ask for the caller's roots. */
  roots?: boolean;
  /** Whether it is told that its MCP Apps can be shown. */
  apps?: boolean;
  /** Gets and reads the document that describes the server. Whoever lists says where that is done. */
  readDocument?: () => Promise<Listing>;
  /** Awaited between passes over a reply, so that a large one lets other work in. */
  pause?(): Promise<void> | undefined;
}

/**
 * Speaks one protocol to connectors' servers. It is given ready credentials, and no method throws.
 * Leases, gates, bounds, audit and sending at most once are its callers' work.
 */
export interface Driver {
  /** Reads the server's tools within `connectTimeoutMs`, and calls none. */
  list(endpoint: Endpoint, limits: ListingLimits, signal?: AbortSignal): Promise<ListingOutcome>;
  /** Never repeats a request that may have run. */
  call(owner: CallOwner, endpoint: Endpoint, call: ToolCall): Promise<CallAttempt>;
  /** Holds one stream open for changes of the server's tools, until it ends. */
  listen?(endpoint: Endpoint, listener: Listener): Promise<ListenEnd>;
  /** As `listen`, for changes of one resource. */
  watch?(endpoint: Endpoint, uri: string, watcher: ResourceListener): Promise<ListenEnd>;
  /** Ends what it holds open for those of these owners who have lost their access. */
  review?(orgId: string, concerns: (owner: CallOwner) => boolean): void;
  close?(): Promise<void>;
}
