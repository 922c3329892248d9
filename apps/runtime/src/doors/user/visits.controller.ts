import { Body, Controller, Header } from '@nestjs/common';
import { z } from 'zod';
import { type TokenReply } from '#contracts';
import { parse } from '#server';
import { ControlPlane } from '../../platform/control-plane/control-plane.ts';
import type { Caller } from '../../platform/callers/caller.ts';
import { CurrentCaller, Serves } from '../access/requires.ts';

const continuation = z.strictObject({ previous_token: z.string().max(16_384) });

@Controller()
export class VisitsController {
  constructor(private readonly controlPlane: ControlPlane) {}

  @Serves('continueVisit')
  @Header('cache-control', 'no-store')
  continue(@CurrentCaller() { token }: Caller, @Body() body: unknown): Promise<TokenReply> {
    const previous = parse(continuation, body).previous_token;
    return this.controlPlane.call('tokens.continue', { token, previous });
  }
}
