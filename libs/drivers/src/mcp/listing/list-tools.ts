import { cleanText } from '#mcp';
import { Definitions } from '../../common/definitions.ts';
import type { Endpoint } from '../../common/driver.ts';
import type { Listed, ListingLimits, ListingOutcome } from '../../common/listings.ts';
import { diagnose } from '../wire/diagnosis.ts';
import { toolsChanged } from '../wire/exchange.ts';
import { Rejection, withinConnectTimeout } from '../wire/faults.ts';
import { paramHeaderProblem } from '../wire/param-headers.ts';
import { Session } from '../wire/session.ts';
import { oldTransport } from './old-transport.ts';
import { readPages } from './pages.ts';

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
): Promise<ListingOutcome> {
  let session: Session | undefined;
  const list = async (signal: AbortSignal): Promise<Listed> => {
    const opened = (session = await Session.open(endpoint, signal));
    const definitions = new Definitions(
      limits,
      opened.channel.modern ? paramHeaderProblem : undefined,
    );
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
    const old = session ? undefined : await oldTransport(fault, endpoint, stop);
    return { failure: old ?? diagnose(fault, session ? 'list' : 'handshake', endpoint.url) };
  } finally {
    void session?.close(endpoint);
  }
}
