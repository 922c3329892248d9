import { Readable } from 'node:stream';
import { Injectable, type OnModuleInit } from '@nestjs/common';
import { HttpAdapterHost } from '@nestjs/core';
import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import { internalHeaders, type OperationName, operations } from '#contracts/internal';
import { bearerToken, inTurns, jsonLines, jsonLinesType, pace, parse } from '#server';
import { notServed, RuntimeCredentials } from '../../identity/credentials/runtime-credentials.ts';
import { Changes } from '../../platform/changes/changes.ts';
import { workFor } from '../../platform/database/connection-shares.ts';
import { Operations } from '../../platform/operations/operations.ts';
import type { Principal, RuntimeIdentity } from '../../platform/permissions/principal.ts';
import { Principals } from '../../projects/callers/principals.ts';

/** One write of a journal can hold the results of all the calls of a step. */
const bodyLimit = 256 * 1024 * 1024;

/** Serves the operations as plain Fastify routes, which check the runtime before they read a body. */
@Injectable()
export class OperationRoutes implements OnModuleInit {
  private readonly runtimeOf = new WeakMap<FastifyRequest, RuntimeIdentity>();

  constructor(
    private readonly adapterHost: HttpAdapterHost,
    private readonly runtimes: RuntimeCredentials,
    private readonly principals: Principals,
    private readonly changes: Changes,
    private readonly handlers: Operations,
  ) {}

  onModuleInit(): void {
    const fastify = this.adapterHost.httpAdapter.getInstance<FastifyInstance>();
    const onRequest = async (request: FastifyRequest): Promise<void> => {
      await this.changes.catchUp(Number(request.headers[internalHeaders.seen]));
      this.runtimeOf.set(request, await this.runtimes.identify(bearerToken(request.headers)));
    };
    for (const name of Object.keys(operations) as OperationName[]) {
      fastify.post(`/internal/${name}`, { bodyLimit, onRequest }, (request, reply) =>
        this.answer(name, request, reply),
      );
    }
  }

  private async answer(
    name: OperationName,
    request: FastifyRequest,
    reply: FastifyReply,
  ): Promise<unknown> {
    const runtime = this.runtimeOf.get(request)!;
    const operation = operations[name];
    let principal: Principal | undefined;
    if (operation.forUser) {
      principal = await this.pacedPrincipal(String(request.headers[internalHeaders.subject]));
      if (!runtime.serves(principal.orgId)) throw notServed();
      workFor(principal.orgId);
      // Only a run's own bookkeeping outlasts a suspension, so that a stopped turn is stored whole.
      if (principal.barred && name !== 'runs.write') throw principal.barred;
    }
    const caller = { runtime, principal, requestId: request.id };
    const answer = await this.handlers.get(name)(parse(operation.request, request.body), caller);
    const lines = jsonLines(answer);
    if (!lines) return answer;
    void reply.type(jsonLinesType);
    return Readable.from(inTurns([principal?.orgId ?? ''], lines));
  }

  /** The user's standing is read again after a wait, in which it may have changed. */
  private async pacedPrincipal(token: string): Promise<Principal> {
    const principal = await this.principals.fromToken(token);
    return pace(principal.orgId)?.then(() => this.principals.fromToken(token)) ?? principal;
  }
}
