import { errorCodes, type FastifyInstance, type FastifyReply, type FastifyRequest } from 'fastify';
import { GangwayError, readJson } from '#contracts';
import type { Holder, Leave } from './fair-pool.ts';
import { heapAtMost, JsonGauge, jsonLimits } from './json-gauge.ts';
import { pauseIfLong, takeTurn, takeTurnFor } from './main-thread.ts';
import type { Memory } from './memory.ts';

interface BodyOptions {
  smallBytes: number;
  requestBytes: number;
  senderOf(request: FastifyRequest): Promise<Holder | undefined>;
}

interface Admitted {
  holder: Holder;
  leave: Leave;
  /** The reply and the handler. Either can outlast the other, and both keep the body. */
  keepers: number;
}

const maxWaitMs = 10_000;
/** Parsing less than this is not worth a turn. */
const heavyHeap = 512 * 1024;

/** Many clients name JSON on every request, so an empty body counts as none. */
function readBody(body: Buffer): unknown {
  const text = body.toString();
  try {
    return text ? readJson(text.startsWith('\ufeff') ? text.slice(1) : text) : undefined;
  } catch {
    // The parser's own message quotes the body, which may hold a secret.
    throw new errorCodes.FST_ERR_CTP_INVALID_JSON_BODY();
  }
}

function declaredBytes({ headers, routeOptions }: FastifyRequest): number {
  if (headers['transfer-encoding']) return routeOptions.bodyLimit;
  const bytes = Number(headers['content-length'] ?? 0);
  // One that is too long is refused unread.
  return bytes > routeOptions.bodyLimit ? 0 : bytes;
}

/**
 * Reads JSON bodies, and no others. A large one stays in its socket until its sender's share of the
 * memory has room for the worst that it could be, and is parsed in that sender's turn.
 */
export function acceptJsonBodies(
  fastify: FastifyInstance,
  memory: Memory,
  { smallBytes, requestBytes, senderOf }: BodyOptions,
): void {
  const admitted = new WeakMap<FastifyRequest, Admitted>();
  const release = (body: Admitted): void => {
    if (--body.keepers === 0) body.leave();
  };

  async function admit(request: FastifyRequest, reply: FastifyReply, bytes: number): Promise<void> {
    const closed = new AbortController();
    reply.raw.once('close', () => closed.abort());
    // Strangers share as one organisation.
    const holder = (await senderOf(request).catch(() => undefined)) ?? ['', request.ip];
    const weight = heapAtMost(bytes, jsonLimits(requestBytes).values);
    const leave = await memory.enter(holder, { weight, signal: closed.signal, waitMs: maxWaitMs });
    const body = { holder, leave, keepers: 1 };
    admitted.set(request, body);
    if (reply.raw.closed) release(body);
    else reply.raw.once('close', () => release(body));
  }

  async function parseAdmitted(
    request: FastifyRequest,
    bytes: Buffer,
    body: Admitted,
  ): Promise<unknown> {
    // A runtime passes on what it has admitted already, with more beside it.
    const passedOn = request.routeOptions.url?.startsWith('/internal/');
    await takeTurnFor(body.holder, bytes.length);
    const { excess, heap } = new JsonGauge(passedOn ? Infinity : requestBytes).add(bytes);
    if (excess) {
      throw new GangwayError(
        'too_large',
        `The request body holds ${excess}, the most for its limit of bytes (limits.request_bytes).`,
      );
    }
    if (body.keepers) {
      const leaveWorstCase = body.leave;
      body.leave = memory.take(body.holder, heap);
      leaveWorstCase();
    }
    if (heap < heavyHeap) return readBody(bytes);
    await takeTurn(body.holder);
    const value = readBody(bytes);
    // The handler's first look at it is as much work again.
    await pauseIfLong();
    return value;
  }

  fastify.addHook('preParsing', (request, reply, _payload, done) => {
    const bytes = declaredBytes(request);
    if (bytes <= smallBytes) done();
    else admit(request, reply, bytes).then(() => done(), done);
  });
  fastify.addHook('onRoute', (route) => {
    const { handler } = route;
    route.handler = function (request, reply) {
      const body = admitted.get(request);
      if (!body) return handler.call(this, request, reply);
      if (!body.keepers) throw new GangwayError('invalid_request', 'The caller has gone.');
      body.keepers++;
      return (async () => handler.call(this, request, reply))().finally(() => release(body));
    };
  });
  fastify.removeAllContentTypeParsers();
  fastify.addContentTypeParser(
    'application/json',
    { parseAs: 'buffer' },
    async (request: FastifyRequest, bytes: Buffer) => {
      const body = admitted.get(request);
      return body ? parseAdmitted(request, bytes, body) : readBody(bytes);
    },
  );
}
