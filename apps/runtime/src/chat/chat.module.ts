import { Module } from '@nestjs/common';
import { AGENT_STEPS } from '../flows/agent-steps.ts';
import { Models } from '../models/models.ts';
import { Agents } from './agents.ts';
import { ChatController } from './chat.controller.ts';
import { Histories } from './histories.ts';
import { Turns } from './turns.ts';

@Module({
  controllers: [ChatController],
  providers: [Agents, Histories, Models, Turns, { provide: AGENT_STEPS, useExisting: Agents }],
  exports: [AGENT_STEPS, Histories, Turns],
})
export class ChatModule {}
