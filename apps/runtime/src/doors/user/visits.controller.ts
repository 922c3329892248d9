import { Body, Controller, Header, HttpCode, Post } from '@nestjs/common';
import { z } from 'zod';
import { runtimeScopes, type TokenReply } from '#contracts';
import { parse } from '#server';
import { ControlPlane } from '../../platform/control-plane/control-plane.ts';
import type { Caller } from '../../platform/callers/caller.ts';
import { CurrentCaller, Requires } from '../guard/requires.ts';

const continuation = z.strictObject({ previous_token: z.string().max(16_384) });

@Controller('v1/visits')
export class VisitsController {
  constructor(private readonly controlPlane: ControlPlane) {}

  @Post('continue')
  @HttpCode(200)
  @Header('cache-control', 'no-store')
  @Requires(...runtimeScopes)
  continue(@CurrentCaller() { token }: Caller, @Body() body: unknown): Promise<TokenReply> {
    const previous = parse(continuation, body).previous_token;
    return this.controlPlane.call('tokens.continue', { token, previous });
  }
}
