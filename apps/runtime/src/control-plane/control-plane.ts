import type { Readable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import { Inject, Injectable, type OnApplicationShutdown } from '@nestjs/common';
import type { JSONWebKeySet } from 'jose';
import { type Dispatcher, Pool } from 'undici';
import { type ErrorBody, GangwayError } from '#contracts';
import {
  internalHeaders,
  type OperationAnswer,
  type OperationName,
  type OperationRequest,
} from '#contracts/internal';
import { type RuntimeSettings, SETTINGS } from '#server';

/** On whose behalf an operation is asked. */
export interface Subject {
  token: string;
  requestId: string;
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
  'tokens.exchange',
  'catalog.tools',
  'leases.connector',
  'leases.model',
  'audit.write',
  'runs.write',
  'runs.read',
  'cards.read',
  'conversations.list',
  'conversations.read',
  'memories.list',
]);

const maxQueued = 10_000;
/** For a request that no control plane has read, as when one of several is restarting. */
const maxAttempts = 5;
const retryMs = 100;

function unavailable(cause: unknown): GangwayError {
  return new GangwayError(
    'unavailable',
    'The control plane did not answer, so this could not be checked. Try again.',
    { cause, retryAfterSeconds: 1 },
  );
}

/** The runtime's one link to the control plane. */
@Injectable()
export class ControlPlane implements OnApplicationShutdown {
  /** The newest change that this runtime has seen. Every answer is at least that fresh. */
  seen = 0;

  private readonly quick: Pool;
  private readonly slow: Pool;
  private readonly basePath: string;
  private readonly authorization: string;

  constructor(@Inject(SETTINGS) settings: RuntimeSettings) {
    const { origin, pathname } = new URL(settings.control_plane_url);
    const options = { connections: 128, connectTimeout: 5000, bodyTimeout: 10_000 };
    this.quick = new Pool(origin, { ...options, headersTimeout: 10_000 });
    this.slow = new Pool(origin, { ...options, headersTimeout: 90_000 });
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
    return this.json(
      slowOperations.has(name) ? this.slow : this.quick,
      { method: 'POST', path, headers, body: JSON.stringify(request) },
      repeatableOperations.has(name),
    );
  }

  signingKeys(): Promise<JSONWebKeySet> {
    const path = `${this.basePath}/.well-known/jwks.json`;
    return this.json(this.quick, { method: 'GET', path }, true);
  }

  /** The stream fails after `silenceMs` without a byte. */
  async openFeed(silenceMs: number, signal: AbortSignal): Promise<Readable> {
    const { statusCode, body } = await this.slow.request({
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
    await Promise.all([this.quick.destroy(), this.slow.destroy()]);
  }

  private async json<Answer>(
    pool: Pool,
    request: Dispatcher.RequestOptions,
    repeatable: boolean,
  ): Promise<Answer> {
    if (pool.stats.queued > maxQueued) throw unavailable('too many requests are queued');
    for (let attempt = 1; ; attempt++) {
      let failure: GangwayError;
      let unread: boolean;
      try {
        const { statusCode, headers, body } = await pool.request(request);
        const answer = await body.json();
        if (statusCode < 300) return answer as Answer;
        const { error } = answer as { error: ErrorBody };
        if (!error.code) throw new Error(`A proxy answered with status ${statusCode}`);
        failure = GangwayError.from(error);
        unread = internalHeaders.stopping in headers;
      } catch (cause) {
        if (repeatable && attempt === 1) continue;
        failure = unavailable(cause);
        unread = (cause as NodeJS.ErrnoException).code === 'ECONNREFUSED';
      }
      if (!unread || attempt === maxAttempts) throw failure;
      await sleep(retryMs);
    }
  }
}
