import { GangwayError, isJsonObject, type JsonObject, type ToolDefinition } from '#contracts';
import { cleanText } from '../values.ts';
import { type Endpoint, type Exchange, toolsChanged } from '../wire/exchange.ts';
import { Rejection, withinConnectTimeout } from '../wire/faults.ts';
import { type ServerIdentity, Session } from '../wire/session.ts';
import { Definitions, type ListingLimits, type ListingNote } from './definitions.ts';
import { diagnose, type ListingFailure } from './diagnosis.ts';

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

export type ListingAttempt = { listing: Listing } | { failure: ListingFailure };

/** Pages in a row that may hold no new tool before the cursors count as endless. */
const maxBarrenPages = 50;
/** Instructions are part of every request to a model. */
const maxInstructionsLength = 8000;

function readPage(result: unknown): { tools: unknown[]; cursor?: string | number } {
  if (Array.isArray(result)) return { tools: result };
  const { tools, nextCursor } = isJsonObject(result) ? result : ({} as JsonObject);
  // Go writes an empty list as null.
  if (!Array.isArray(tools) && tools !== null) {
    const message =
      'The answer to tools/list holds no list of tools. Check that the URL is an MCP server.';
    throw new GangwayError('config_error', message);
  }
  const more = (typeof nextCursor === 'string' && nextCursor) || typeof nextCursor === 'number';
  return { tools: tools ?? [], cursor: more ? (nextCursor as string | number) : undefined };
}

async function readPages(session: Session, exchange: Exchange, into: Definitions): Promise<void> {
  const seen = new Set<unknown>();
  let cursor: string | number | undefined;
  for (let barren = 0; barren < maxBarrenPages && !seen.has(cursor);) {
    seen.add(cursor);
    const page = readPage(await session.request('tools/list', { cursor }, exchange));
    const before = into.count;
    for (const tool of page.tools) into.add(tool);
    if (page.cursor === undefined) return;
    if (String(page.cursor).length > 16_384) {
      throw new GangwayError(
        'config_error',
        'A cursor of tools/list is longer than 16384 characters.',
      );
    }
    barren = into.count > before ? 0 : barren + 1;
    cursor = page.cursor;
  }
  into.note({
    setAside: false,
    reason: 'The pages of tools/list never end. The tools seen are used.',
  });
}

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
  const list = async (signal: AbortSignal): Promise<Listing> => {
    const opened = (session = await Session.open(endpoint, signal));
    const definitions = new Definitions(limits, opened.channel.modern);
    let outdated = false;
    const onNotification = (method: string): void => {
      outdated ||= method === toolsChanged;
    };
    await readPages(opened, { endpoint, signal, onNotification }, definitions).catch((fault) => {
      const unknownMethod = fault instanceof Rejection && fault.rpc?.code === -32601;
      if (!unknownMethod || opened.advertisesTools) throw fault;
      definitions.note({ setAside: false, reason: 'The server offers no tools.' });
    });
    const { server, announcesChanges, handshake } = opened;
    const instructions = boundInstructions(opened, definitions);
    const { tools, notes } = definitions;
    const protocolVersion = opened.channel.protocolVersion!;
    return {
      protocolVersion,
      server,
      instructions,
      announcesChanges,
      outdated,
      tools,
      notes,
      handshake,
    };
  };
  try {
    return { listing: await withinConnectTimeout(endpoint.connectTimeoutMs, list, stop) };
  } catch (fault) {
    return { failure: diagnose(fault, session ? 'list' : 'handshake', endpoint.url) };
  } finally {
    void session?.close(endpoint);
  }
}
