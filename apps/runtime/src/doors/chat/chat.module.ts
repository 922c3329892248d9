import { Module } from '@nestjs/common';
import { AgentsModule } from '../../agents/loop/agents.module.ts';
import { ChatController } from './chat.controller.ts';
import { Histories } from './histories.ts';
import { Turns } from './turns.ts';

@Module({
  imports: [AgentsModule],
  controllers: [ChatController],
  providers: [Histories, Turns],
  exports: [Histories, Turns],
})
export class ChatModule {}
