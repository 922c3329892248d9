import { Module } from '@nestjs/common';
import { ChatModule } from '../chat/chat.module.ts';
import { ConversationsController } from './conversations.controller.ts';

@Module({ imports: [ChatModule], controllers: [ConversationsController] })
export class ConversationsModule {}
