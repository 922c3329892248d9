import { Readable } from 'node:stream';
import { errorCodes, type FastifyInstance, type FastifyReply, type FastifyRequest } from 'fastify';
import { GangwayError, readJsonPausing, uploadMs } from '#contracts';
import { overLimit } from './error-reply.ts';
import type { Holder, Leave } from './fair-pool.ts';
import { heapAtMost, JsonGauge, jsonLimits } from './json-gauge.ts';
import { jsonLinesType, readJsonLines } from './json-lines.ts';
import { pauseIfLong, takeTurn, takeTurnFor } from './main-thread.ts';
import type { Memory } from './memory.ts';
import { pace } from './pace.ts';

/** A route whose bodies may hold files, which have a limit of their own. */
export interface UploadRoute {
  url: string;
  /** How much more than `request_bytes` its body may be, and what to say of one that is longer. */
  extraBytes: number;
  tooLarge: string;
  /** How many of a body's bytes are files. */
  fileBytesIn(body: unknown): number;
}

interface BodyOptions {
  uploads?: UploadRoute;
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
/** How long a request has to arrive. One that holds files has more. */
export const arrivalMs = 60_000;
/** Parsing less than this is not worth a turn. */
const heavyHeap = 512 * 1024;
/** So much is read or measured without a pause. */
const unbrokenBytes = 256 * 1024;

const utf8 = new TextDecoder();

/** Many clients name JSON on every request, so an empty body counts as none. */
async function readBody(body: Buffer): Promise<unknown> {
  const text = utf8.decode(body);
  const paused = pauseIfLong();
  if (paused) await paused;
  try {
    return text ? await readJsonPausing(text, pauseIfLong) : undefined;
  } catch (error) {
    if (error instanceof GangwayError) throw error;
    // The parser's own message quotes the body, which may hold a secret.
    throw new errorCodes.FST_ERR_CTP_INVALID_JSON_BODY();
  }
}

/** Node would read megabytes from each of many sockets in one round of the event loop. */
function paced(payload: Readable, [orgId = '']: Holder): Readable {
  async function* chunks(): AsyncGenerator<Buffer> {
    // The socket must outlast a body that is refused, to carry the refusal.
    for await (const chunk of payload.iterator({ destroyOnReturn: false })) {
      await pace(orgId);
      yield chunk as Buffer;
    }
  }
  // Fastify stops listening once it has refused a body, and an unheard error would end the process.
  return Readable.from(chunks(), { objectMode: false }).on('error', () => undefined);
}

/** The server's own limit is that of the longest upload, and a shorter body must not have as long. */
function limitArrival({ raw }: FastifyRequest, ms: number): void {
  const timer = setTimeout(() => raw.complete || raw.socket.destroy(), ms).unref();
  raw.once('close', () => clearTimeout(timer));
}

function isInternal({ routeOptions }: FastifyRequest): boolean {
  return routeOptions.url?.startsWith('/internal/') ?? false;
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
  { smallBytes, requestBytes, senderOf, uploads }: BodyOptions,
): void {
  const admitted = new WeakMap<FastifyRequest, Admitted>();
  const isUpload = ({ routeOptions }: FastifyRequest): boolean =>
    uploads !== undefined && routeOptions.url === uploads.url;
  const release = (body: Admitted): void => {
    if (--body.keepers === 0) body.leave();
  };

  async function admit(
    request: FastifyRequest,
    reply: FastifyReply,
    bytes: number,
  ): Promise<Holder> {
    const closed = new AbortController();
    reply.raw.once('close', () => closed.abort());
    const sender = await senderOf(request).catch((error: unknown) => {
      if (isUpload(request) && bytes > requestBytes) throw error;
    });
    // Strangers share as one organisation.
    const holder = sender ?? ['', request.ip];
    const weight = heapAtMost(bytes, jsonLimits(requestBytes).values);
    const leave = await memory.enter(holder, { weight, signal: closed.signal, waitMs: maxWaitMs });
    const body = { holder, leave, keepers: 1 };
    admitted.set(request, body);
    if (reply.raw.closed) release(body);
    else reply.raw.once('close', () => release(body));
    return holder;
  }

  /** Gives back what a body turns out not to need of its room, and waits for a turn to parse it. */
  async function weigh(request: FastifyRequest, bytes: Buffer, body: Admitted): Promise<void> {
    // A runtime passes on what it has admitted already, with more beside it.
    const gauge = new JsonGauge(isInternal(request) ? Infinity : requestBytes);
    await takeTurnFor(body.holder, bytes.length);
    for (let at = 0; at < bytes.length; at += unbrokenBytes) {
      gauge.add(bytes.subarray(at, at + unbrokenBytes));
      await pauseIfLong();
    }
    const { excess, heap } = gauge;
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
    if (heap >= heavyHeap) await takeTurn(body.holder);
  }

  fastify.addHook('preParsing', (request, reply, payload, done) => {
    const bytes = declaredBytes(request);
    if (uploads && bytes > 0)
      limitArrival(request, arrivalMs + (isUpload(request) ? uploadMs(bytes) : 0));
    if (
      isUpload(request) &&
      Number(request.headers['content-length']) > request.routeOptions.bodyLimit
    ) {
      return done(new GangwayError('too_large', uploads!.tooLarge));
    }
    if (bytes <= smallBytes) return done();
    admit(request, reply, bytes).then(
      (holder) => done(null, bytes > unbrokenBytes ? paced(payload, holder) : payload),
      done,
    );
  });
  fastify.addHook('onRoute', (route) => {
    if (uploads && route.url === uploads.url) route.bodyLimit = requestBytes + uploads.extraBytes;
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
    ['application/json', 'application/scim+json'],
    { parseAs: 'buffer' },
    async (request: FastifyRequest, bytes: Buffer) => {
      const body = admitted.get(request);
      if (body) await weigh(request, bytes, body);
      const value = await readBody(bytes);
      if (isUpload(request) && bytes.length - uploads!.fileBytesIn(value) > requestBytes) {
        throw overLimit(requestBytes);
      }
      return value;
    },
  );
  fastify.addContentTypeParser(
    jsonLinesType,
    { parseAs: 'buffer' },
    async (request: FastifyRequest, bytes: Buffer) => {
      if (!isInternal(request)) throw new errorCodes.FST_ERR_CTP_INVALID_MEDIA_TYPE();
      const body = admitted.get(request);
      if (body) await weigh(request, bytes, body);
      return readJsonLines(body?.holder ?? [], [bytes]);
    },
  );
}
