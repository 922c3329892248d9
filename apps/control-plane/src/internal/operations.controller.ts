import { Controller, HttpCode, Post, Req } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';
import { GangwayError } from '#contracts';
import { internalHeaders, type OperationName, operations } from '#contracts/internal';
import { bearerToken, parse } from '#server';
import { type Principal, Principals } from '../access/principals.ts';
import { Allow } from '../auth/allow.ts';
import { RuntimeCredentials } from '../auth/runtime-credentials.ts';
import { Changes } from '../changes/changes.ts';
import { Operations } from './operations.ts';

export const operationsRoute = '/internal/:name';

@Controller()
export class OperationsController {
  constructor(
    private readonly runtimes: RuntimeCredentials,
    private readonly principals: Principals,
    private readonly changes: Changes,
    private readonly handlers: Operations,
  ) {}

  @Allow('anyone')
  @Post(operationsRoute)
  @HttpCode(200)
  async answer(
    @Req() request: FastifyRequest<{ Params: { name: OperationName } }>,
  ): Promise<unknown> {
    const { headers, params, body, id: requestId } = request;
    const runtime = await this.runtimes.identify(bearerToken(headers));
    const handler = this.handlers.find(params.name);
    if (!handler) throw new GangwayError('not_found', 'There is no such operation.');
    const operation = operations[params.name];

    await this.changes.catchUp(Number(headers[internalHeaders.seen]));
    let principal: Principal | undefined;
    if (operation.forUser) {
      principal = await this.principals.fromToken(String(headers[internalHeaders.subject]));
      if (!runtime.serves(principal.orgId)) {
        throw new GangwayError('forbidden', 'This runtime does not serve your organisation.');
      }
      // Only a run's own bookkeeping outlasts a suspension, so that a stopped turn is stored whole.
      if (principal.barred && params.name !== 'runs.write') throw principal.barred;
    }
    return handler(parse(operation.request, body), { runtime, principal, requestId });
  }
}
