import { Controller, Req } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';
import { z } from 'zod';
import type { ToolResult } from '#contracts';
import { doorRoute } from '#policy';
import { parse } from '#server';
import type { Caller } from '../../platform/callers/caller.ts';
import { CurrentCaller, Serves } from '../access/requires.ts';
import { jsonObject } from '../../tools/calls/arguments.ts';
import { idempotencyHeader } from '../../runs/idempotency-key.ts';
import { Invocations } from './invocations.ts';

const invokeRequest = z.strictObject({
  path: z.string().min(1).max(2048),
  arguments: jsonObject.nullish(),
  account: z.string().optional(),
});

@Controller()
export class InvokeController {
  constructor(private readonly invocations: Invocations) {}

  @Serves('invoke')
  invoke(@CurrentCaller() caller: Caller, @Req() request: FastifyRequest): Promise<ToolResult> {
    const body = parse(invokeRequest, request.body);
    return this.invocations.invoke(
      { caller, route: doorRoute(), door: 'invoke' },
      { path: body.path, arguments: body.arguments ?? {}, account: body.account },
      request.headers[idempotencyHeader]?.toString(),
    );
  }
}
