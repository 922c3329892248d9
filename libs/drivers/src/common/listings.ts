import type { DiagnosisCode, JsonObject, ToolDefinition } from '#contracts';

export interface ListingLimits {
  tools_per_server: number;
  tool_definition_bytes: number;
  tool_definition_depth: number;
}

/** Something that was wrong with a listing, for the admin. */
export interface ListingNote {
  tool?: string;
  /** Whether the tool was left out. Otherwise it was repaired. */
  setAside: boolean;
  reason: string;
}

export interface ServerIdentity {
  name: string;
  version?: string;
  title?: string;
}

export interface ListingFailure {
  code: DiagnosisCode;
  step: 'connect' | 'handshake' | 'list';
  message: string;
  refusal?: { status: 401 | 403; challenge?: string };
  /** The user lacks an attribute that the connector needs, which says nothing about the server. */
  personal?: boolean;
}

export interface Listing {
  protocolVersion: string;
  server?: ServerIdentity;
  /** What the server wants a model to know of it. */
  instructions?: string;
  /** Whether a listener can expect to hear of changes. */
  announcesChanges: boolean;
  /** The server said, while it was listing, that its tools had changed. */
  outdated: boolean;
  tools: ToolDefinition[];
  notes: ListingNote[];
  handshake: JsonObject;
}

/** `ttlMs` is how long the server says that the listing stays fresh. */
export type Listed = { listing: Listing; ttlMs?: number };

export type ListingOutcome = Listed | { failure: ListingFailure };

export interface Listener {
  signal: AbortSignal;
  /** Changes are heard from here on. Earlier ones need a listing. */
  onOpen(): void;
  onToolsChanged(): void;
}

export interface ResourceListener extends Omit<Listener, 'onToolsChanged'> {
  onChanged(): void;
}

/** After `declined` there is no point in asking again. */
export type ListenEnd =
  | { type: 'closed' }
  | { type: 'declined'; reason: string }
  | { type: 'failed'; failure: ListingFailure };
