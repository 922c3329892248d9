import { Body, Controller, Param } from '@nestjs/common';
import { z } from 'zod';
import { type Card, GangwayError, type JsonObject } from '#contracts';
import { parse } from '#server';
import type { Caller } from '../../platform/callers/caller.ts';
import { CurrentCaller, Serves } from '../access/requires.ts';
import { ControlPlane } from '../../platform/control-plane/control-plane.ts';
import { jsonObject } from '../../tools/calls/arguments.ts';
import { InputChecks } from '../../tools/sandbox/input-checks.ts';

const cardAnswer = z.object({
  action: z.enum(['accept', 'decline', 'dismiss']),
  remember: z.enum(['conversation', 'always']).optional(),
  content: jsonObject.optional(),
});

/** An id comes from a link, which may have been cut short. */
function cardId(text: string): string {
  if (z.uuid().safeParse(text).success) return text;
  throw new GangwayError('not_found', 'You have no such request. Check that the link is whole.');
}

@Controller()
export class CardsController {
  constructor(
    private readonly controlPlane: ControlPlane,
    private readonly inputChecks: InputChecks,
  ) {}

  @Serves('readCard')
  read(@CurrentCaller() caller: Caller, @Param('id') id: string): Promise<Card> {
    return this.controlPlane.call('cards.read', { id: cardId(id) }, caller);
  }

  @Serves('answerCard')
  async answer(
    @CurrentCaller() caller: Caller,
    @Param('id') id: string,
    @Body() body: unknown,
  ): Promise<Card> {
    const { action, content, remember } = parse(cardAnswer, body);
    if (action === 'accept') await this.checkForm(caller, await this.read(caller, id), content);
    return this.controlPlane.call(
      'cards.answer',
      { id: cardId(id), action, content, remember },
      caller,
    );
  }

  @Serves('withdrawCard')
  async withdraw(@CurrentCaller() caller: Caller, @Param('id') id: string): Promise<void> {
    await this.controlPlane.call('cards.withdraw', { id: cardId(id) }, caller);
  }

  /** A card is answered once, so a mistake is caught here, while it can still be put right. */
  private async checkForm(caller: Caller, card: Card, content: JsonObject = {}): Promise<void> {
    if (card.kind !== 'question' || card.question.mode !== 'form' || card.state !== 'pending')
      return;
    try {
      await this.inputChecks.check(caller.orgId, card.question.requestedSchema, content);
    } catch (error) {
      // A schema that cannot be used is left for its server to apply.
      if (error instanceof GangwayError && error.code === 'invalid_request') throw error;
    }
  }
}
