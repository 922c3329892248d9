import type { Readable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import { Inject, Injectable, type OnApplicationShutdown } from '@nestjs/common';
import type { JSONWebKeySet } from 'jose';
import { Client, type Dispatcher, Pool } from 'undici';
import { type ErrorBody, GangwayError } from '#contracts';
import {
  internalHeaders,
  type OperationAnswer,
  type OperationName,
  type OperationRequest,
} from '#contracts/internal';
import {
  FairPool,
  type Holder,
  inTurns,
  jsonLines,
  jsonLinesType,
  readJsonInTurns,
  readJsonLines,
  type RuntimeSettings,
  SETTINGS,
} from '#server';

/** On whose behalf an operation is asked. */
export interface Subject {
  orgId: string;
  userId: string;
  token: string;
  requestId: string;
}

/** Connections to the control plane, and who may use them. */
interface Lane {
  pool: Pool;
  places: FairPool;
}

/** These wait on third parties, so they get connections of their own and cannot starve the rest. */
const slowOperations = new Set<OperationName>([
  'leases.connector',
  'catalog.changed',
  'connections.ticket',
  'connections.disconnect',
]);

/** Asking these twice is harmless, so a node that has just gone costs the caller nothing. */
const repeatableOperations = new Set<OperationName>([
  'access.read',
  'project.read',
  'budgets.check',
  'tokens.exchange',
  'tokens.credential',
  'tokens.continue',
  'catalog.tools',
  'leases.connector',
  'leases.model',
  'audit.write',
  'runs.write',
  'runs.read',
  'results.write',
  'results.read',
  'attachments.read',
  'cards.read',
  'conversations.list',
  'conversations.read',
  'memories.list',
]);

const maxQueued = 10_000;
const maxWaitMs = 10_000;
/**
 * For a request that no control plane has read. A load balancer goes on picking one that is stopping
 * until its next checks, so with few attempts a busy runtime would fail some runs at every restart.
 */
const maxAttempts = { stopping: 30, refused: 5 };
const retryMs = 100;

function unavailable(cause: unknown): GangwayError {
  return new GangwayError(
    'unavailable',
    'The control plane did not answer, so this could not be checked. Try again.',
    { cause, retryAfterSeconds: 1 },
  );
}

function openLane(origin: string, size: number, reserve: number, headersTimeout: number): Lane {
  const refusal = (): GangwayError => unavailable('too many requests are queued');
  return {
    pool: new Pool(origin, { connectTimeout: 5000, bodyTimeout: 10_000, headersTimeout }),
    places: new FairPool({ size, reserve, queue: maxQueued, refusal }),
  };
}

/**
 * A third party that hangs holds up only those who wait for the same one. Anybody can offer a token
 * for exchange, so those requests are kept apart from the runtime's own.
 */
function holderFor(name: OperationName, request: object, subject?: Subject): Holder {
  if (!subject) return [name];
  return [subject.orgId, 'connector' in request ? String(request.connector) : subject.userId];
}

/** With its length stated, by which the control plane admits it. It can be sent more than once. */
async function bytesOf(
  holder: Holder,
  lines: Iterable<string>,
  headers: Record<string, string>,
): Promise<Readable> {
  const pieces = await Array.fromAsync(inTurns(holder, lines), (line) => Buffer.from(line));
  headers['content-type'] = jsonLinesType;
  headers['content-length'] = String(pieces.reduce((total, { length }) => total + length, 0));
  // undici takes any iterable, which its types do not say.
  return pieces as unknown as Readable;
}

/** What a reply says went wrong. A proxy that refuses a body for its size will do so every time. */
function failureOf(status: number, text: string): GangwayError {
  if (status === 413 && !text.includes('"too_large"')) {
    return new GangwayError(
      'too_large',
      "This is too large to be passed to the control plane. An operator can raise the proxy's limit on request bodies for /internal/.",
    );
  }
  const { error } = JSON.parse(text) as { error: ErrorBody };
  if (!error.code) throw new Error(`A proxy answered with status ${status}`);
  return GangwayError.from(error);
}

/** The runtime's one link to the control plane. */
@Injectable()
export class ControlPlane implements OnApplicationShutdown {
  /** The newest change that this runtime has seen. Every answer is at least that fresh. */
  seen = 0;

  private readonly quick: Lane;
  private readonly slow: Lane;
  private readonly feed: Client;
  private readonly basePath: string;
  private readonly authorization: string;

  constructor(@Inject(SETTINGS) settings: RuntimeSettings) {
    const { origin, pathname } = new URL(settings.control_plane_url);
    this.quick = openLane(origin, 128, 1 / 8, 10_000);
    this.slow = openLane(origin, 512, 1 / 2, 90_000);
    this.feed = new Client(origin, { connectTimeout: 5000 });
    this.basePath = pathname.replace(/\/$/, '');
    this.authorization = `Bearer ${settings.runtime_token}`;
  }

  async call<Name extends OperationName>(
    name: Name,
    request: OperationRequest<Name>,
    subject?: Subject,
  ): Promise<OperationAnswer<Name>> {
    const headers: Record<string, string> = {
      authorization: this.authorization,
      'content-type': 'application/json',
      [internalHeaders.seen]: String(this.seen),
    };
    if (subject) {
      headers[internalHeaders.subject] = subject.token;
      headers[internalHeaders.requestId] = subject.requestId;
    }
    const path = `${this.basePath}/internal/${name}`;
    const holder = holderFor(name, request, subject);
    const lines = jsonLines(request);
    const body = lines ? await bytesOf(holder, lines, headers) : JSON.stringify(request);
    return this.json(
      slowOperations.has(name) ? this.slow : this.quick,
      holder,
      { method: 'POST', path, headers, body },
      repeatableOperations.has(name),
    );
  }

  signingKeys(): Promise<JSONWebKeySet> {
    const path = `${this.basePath}/.well-known/jwks.json`;
    return this.json(this.quick, ['keys'], { method: 'GET', path }, true);
  }

  /** The stream fails after `silenceMs` without a byte. */
  async openFeed(silenceMs: number, signal: AbortSignal): Promise<Readable> {
    const { statusCode, body } = await this.feed.request({
      method: 'GET',
      path: `${this.basePath}/internal/feed`,
      headers: { authorization: this.authorization },
      headersTimeout: silenceMs,
      bodyTimeout: silenceMs,
      signal,
    });
    if (statusCode === 200) return body;
    await body.dump();
    throw new Error(`The control plane refused the change feed with status ${statusCode}`);
  }

  async onApplicationShutdown(): Promise<void> {
    await Promise.all([this.quick.pool, this.slow.pool, this.feed].map((link) => link.destroy()));
  }

  private json<Answer>(
    { pool, places }: Lane,
    holder: Holder,
    request: Dispatcher.RequestOptions,
    repeatable: boolean,
  ): Promise<Answer> {
    return places.run(holder, () => this.send(pool, holder, request, repeatable), {
      waitMs: maxWaitMs,
    });
  }

  private async send<Answer>(
    pool: Pool,
    holder: Holder,
    request: Dispatcher.RequestOptions,
    repeatable: boolean,
  ): Promise<Answer> {
    for (let attempt = 1; ; attempt++) {
      let failure: GangwayError;
      let attempts = 1;
      try {
        const { statusCode, headers, body } = await pool.request(request);
        if (headers['content-type'] === jsonLinesType)
          return (await readJsonLines(holder, body)) as Answer;
        const text = await body.text();
        if (statusCode < 300) return (await readJsonInTurns(holder, text)) as Answer;
        failure = failureOf(statusCode, text);
        if (internalHeaders.stopping in headers) attempts = maxAttempts.stopping;
      } catch (cause) {
        if (repeatable && attempt === 1) continue;
        failure = unavailable(cause);
        if ((cause as NodeJS.ErrnoException).code === 'ECONNREFUSED')
          attempts = maxAttempts.refused;
      }
      if (attempt >= attempts) throw failure;
      await sleep(retryMs);
    }
  }
}
