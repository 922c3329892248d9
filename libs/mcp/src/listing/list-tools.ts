import type { JsonObject, ToolDefinition } from '#contracts';
import { cleanText } from '../values.ts';
import { type Endpoint, toolsChanged } from '../wire/exchange.ts';
import { Rejection, withinConnectTimeout } from '../wire/faults.ts';
import { type ServerIdentity, Session } from '../wire/session.ts';
import { Definitions, type ListingLimits, type ListingNote } from './definitions.ts';
import { diagnose, type ListingFailure } from './diagnosis.ts';
import { readPages } from './pages.ts';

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
type Listed = { listing: Listing; ttlMs?: number };

export type ListingAttempt = Listed | { failure: ListingFailure };

/** Instructions are part of every request to a model. */
const maxInstructionsLength = 8000;

function boundInstructions({ instructions }: Session, into: Definitions): string | undefined {
  if (instructions && instructions.length > maxInstructionsLength) {
    const reason = `The server's instructions are cut to ${maxInstructionsLength} characters.`;
    into.note({ setAside: false, reason });
  }
  return cleanText(instructions, maxInstructionsLength);
}

/** A handshake and `tools/list`, all within `connect_timeout`. It calls no tool and never throws. */
export async function listTools(
  endpoint: Endpoint,
  limits: ListingLimits,
  stop?: AbortSignal,
): Promise<ListingAttempt> {
  let session: Session | undefined;
  const list = async (signal: AbortSignal): Promise<Listed> => {
    const opened = (session = await Session.open(endpoint, signal));
    const definitions = new Definitions(limits, opened.channel.modern);
    let outdated = opened.toolsChanged;
    const onNotification = (method: string): void => {
      outdated ||= method === toolsChanged;
    };
    const exchange = { endpoint, signal, onNotification };
    const ttlMs = await readPages(opened, exchange, definitions).catch((fault) => {
      const unknownMethod = fault instanceof Rejection && fault.rpc?.code === -32601;
      if (!unknownMethod || opened.advertisesTools) throw fault;
      definitions.note({ setAside: false, reason: 'The server offers no tools.' });
      return undefined;
    });
    const { server, announcesChanges, handshake } = opened;
    const instructions = boundInstructions(opened, definitions);
    const { tools, notes } = definitions;
    const protocolVersion = opened.channel.protocolVersion!;
    const listing = {
      protocolVersion,
      server,
      instructions,
      announcesChanges,
      outdated,
      tools,
      notes,
      handshake,
    };
    return { listing, ttlMs };
  };
  try {
    return await withinConnectTimeout(endpoint.connectTimeoutMs, list, stop);
  } catch (fault) {
    return { failure: diagnose(fault, session ? 'list' : 'handshake', endpoint.url) };
  } finally {
    void session?.close(endpoint);
  }
}
