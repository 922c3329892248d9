import { Body, Controller, Get, HttpCode, Param, Post } from '@nestjs/common';
import { z } from 'zod';
import type { Card } from '#contracts';
import { parse } from '#server';
import type { Caller } from '../callers/caller.ts';
import { CurrentCaller, Requires } from '../callers/requires.ts';
import { ControlPlane } from '../control-plane/control-plane.ts';

const cardAnswer = z.object({
  action: z.enum(['accept', 'decline', 'dismiss']),
  content: z.record(z.string(), z.unknown()).optional(),
});

/** The scope `mcp` is not enough: an MCP client must not approve its own calls. */
@Controller('v1/cards')
@Requires('chat', 'invoke')
export class CardsController {
  constructor(private readonly controlPlane: ControlPlane) {}

  @Get(':id')
  read(@CurrentCaller() caller: Caller, @Param('id') id: string): Promise<Card> {
    return this.controlPlane.call('cards.read', { id }, caller);
  }

  @Post(':id')
  @HttpCode(200)
  answer(
    @CurrentCaller() caller: Caller,
    @Param('id') id: string,
    @Body() body: unknown,
  ): Promise<Card> {
    return this.controlPlane.call('cards.answer', { id, ...parse(cardAnswer, body) }, caller);
  }
}
