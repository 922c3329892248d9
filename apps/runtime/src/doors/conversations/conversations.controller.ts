import { Body, Controller, Param, Query, Res } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { z } from 'zod';
import type { Conversation, ConversationPage, ConversationSummary } from '#contracts';
import { inTurns, parse } from '#server';
import { type Caller, holderOf } from '../../platform/callers/caller.ts';
import { CurrentCaller, Serves } from '../access/requires.ts';
import { clientId } from '../chat/chat-request.ts';
import { Histories } from '../chat/histories.ts';
import { Titles } from '../chat/titles.ts';
import { Turns } from '../chat/turns.ts';
import { ControlPlane } from '../../platform/control-plane/control-plane.ts';
import { Journal } from '../../runs/journal.ts';
import { type ChatMessage, storedMessages } from './stored-messages.ts';

const page = z.object({ cursor: z.string().optional() });
const listing = page.extend({
  search: z.string().trim().max(200, 'Give at most 200 characters').optional(),
  pinned: z.stringbool().optional(),
});
const reading = page.extend({ newest: z.stringbool().optional(), version: clientId.optional() });
const stopping = z.object({ messageId: clientId.optional() });
const path = z.object({ id: clientId });
const renaming = z
  .object({
    title: z
      .string()
      .trim()
      .min(1, 'Give a title')
      .max(200, 'Give at most 200 characters')
      .optional(),
    pinned: z.boolean().optional(),
  })
  .refine(
    ({ title, pinned }) => title !== undefined || pinned !== undefined,
    'Give title or pinned',
  );

@Controller()
export class ConversationsController {
  constructor(
    private readonly controlPlane: ControlPlane,
    private readonly turns: Turns,
    private readonly titles: Titles,
    private readonly histories: Histories,
  ) {}

  @Serves('listConversations')
  list(@CurrentCaller() caller: Caller, @Query() query: unknown): Promise<ConversationPage> {
    return this.controlPlane.call('conversations.list', parse(listing, query), caller);
  }

  @Serves('readConversation')
  async read(
    @CurrentCaller() caller: Caller,
    @Param() params: unknown,
    @Query() query: unknown,
  ): Promise<Conversation<ChatMessage>> {
    const { cursor, newest, version } = parse(reading, query);
    const { turns, cards, versions, ...summary } = await this.controlPlane.call(
      'conversations.read',
      { ...parse(path, params), cursor, version, newestOnly: newest },
      caller,
    );
    const messages: ChatMessage[] = [];
    for await (const turn of inTurns(holderOf(caller), turns)) {
      const siblings = versions.find((keys) => keys.includes(turn.key));
      messages.push(...storedMessages(turn, await Journal.read(caller, turn), cards, siblings));
    }
    return { ...summary, status: turns.at(-1)?.status ?? 'done', messages };
  }

  @Serves('renameConversation')
  rename(
    @CurrentCaller() caller: Caller,
    @Param() params: unknown,
    @Body() body: unknown,
  ): Promise<ConversationSummary> {
    const request = { ...parse(path, params), ...parse(renaming, body) };
    return this.controlPlane.call('conversations.change', request, caller);
  }

  @Serves('titleConversation')
  title(@CurrentCaller() caller: Caller, @Param() params: unknown): Promise<ConversationSummary> {
    return this.titles.generate(caller, parse(path, params).id);
  }

  @Serves('deleteConversation')
  async delete(@CurrentCaller() caller: Caller, @Param() params: unknown): Promise<void> {
    const { id } = parse(path, params);
    await this.controlPlane.call('conversations.delete', { id }, caller);
    this.histories.forget(caller, id);
  }

  /** The second path is where the AI SDK looks by default. */
  @Serves('rejoinTurn')
  rejoin(
    @CurrentCaller() caller: Caller,
    @Param() params: unknown,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    return this.turns.rejoin(caller, parse(path, params).id, reply);
  }

  @Serves('stopTurn')
  stop(
    @CurrentCaller() caller: Caller,
    @Param() params: unknown,
    @Query() query: unknown,
  ): Promise<void> {
    return this.turns.stop(caller, parse(path, params).id, parse(stopping, query).messageId);
  }
}
