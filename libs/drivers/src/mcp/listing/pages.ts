import {
  type ExactNumber,
  GangwayError,
  isJsonObject,
  isNumber,
  type JsonObject,
} from '#contracts';
import { numeric } from '#mcp';
import type { Definitions } from '../../common/definitions.ts';
import type { Exchange } from '../wire/exchange.ts';
import { Rejection } from '../wire/faults.ts';
import { isComplete } from '../wire/messages.ts';
import type { Session } from '../wire/session.ts';

interface Page {
  tools: unknown[];
  cursor?: string | number | ExactNumber;
  ttlMs?: number;
}

/** Pages in a row that may hold no new tool before the cursors count as endless. */
const maxBarrenPages = 50;
const maxCursorLength = 16_384;

function readPage(result: unknown): Page {
  if (Array.isArray(result)) return { tools: result };
  const fields: JsonObject = isJsonObject(result) ? result : {};
  const { tools, nextCursor: cursor } = fields;
  // Go writes an empty list as null.
  if (!Array.isArray(tools) && tools !== null) {
    const message =
      'The answer to tools/list holds no list of tools. Check that the URL is an MCP server.';
    throw new GangwayError('config_error', message);
  }
  if (!isComplete(fields)) {
    const message =
      'The answer to tools/list is of a kind (resultType) that Gangway does not know.';
    throw new GangwayError('config_error', message);
  }
  if (typeof cursor === 'string' && cursor.length > maxCursorLength) {
    const message = `A cursor of tools/list is longer than ${maxCursorLength} characters.`;
    throw new GangwayError('config_error', message);
  }
  const ttlMs = numeric(fields.ttlMs);
  return {
    tools: tools ?? [],
    cursor: typeof cursor === 'string' || isNumber(cursor) ? cursor : undefined,
    // The official SDK sends 0 unless its user has chosen a time, so that says nothing.
    ttlMs: ttlMs > 0 ? ttlMs : undefined,
  };
}

/**
 * Reads every page of `tools/list`, and gives the shortest `ttlMs` among them. An empty cursor is
 * followed like any other, but many servers mean the end by it: they then refuse it, or start again.
 */
export async function readPages(
  session: Session,
  exchange: Exchange,
  into: Definitions,
): Promise<number | undefined> {
  const seen = new Set<unknown>();
  let cursor: Page['cursor'];
  let ttlMs: number | undefined;
  for (let barren = 0; barren < maxBarrenPages && !seen.has(cursor);) {
    seen.add(cursor);
    const result = await session.request('tools/list', { cursor }, exchange).catch((fault) => {
      const isOutage = fault instanceof Rejection && fault.passing && session.channel.modern;
      if (cursor === '' && fault instanceof Rejection && !fault.refusal && !isOutage) return [];
      throw fault;
    });
    const page = readPage(result);
    const before = into.count;
    for (const tool of page.tools) {
      await exchange.endpoint.pause?.();
      into.add(tool);
    }
    if (page.ttlMs) ttlMs = Math.min(page.ttlMs, ttlMs ?? Infinity);
    barren = into.count > before ? 0 : barren + 1;
    const startedAgain = cursor === '' && barren > 0 && page.tools.length > 0;
    if (page.cursor === undefined || startedAgain) return ttlMs;
    cursor = page.cursor;
  }
  if (cursor !== '') {
    const reason = 'The pages of tools/list never end. The tools seen are used.';
    into.note({ setAside: false, reason });
  }
  return ttlMs;
}
