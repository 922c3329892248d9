import { Module } from '@nestjs/common';
import { CardsModule } from '../cards/cards.module.ts';
import { ConversationRetention } from './conversation-retention.ts';
import { Conversations } from './conversations.ts';

@Module({ imports: [CardsModule], providers: [Conversations, ConversationRetention] })
export class ConversationsModule {}
