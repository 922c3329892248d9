import { Module } from '@nestjs/common';
import { ToolsModule } from '../tools/tools.module.ts';
import { Agents } from './loop/agents.ts';
import { Attachments } from './loop/attachments.ts';
import { Steps } from './loop/steps.ts';
import { WholeResults } from './loop/whole-results.ts';
import { Budgets } from './asking/budgets.ts';
import { Models } from './asking/models.ts';

@Module({
  imports: [ToolsModule],
  providers: [Budgets, Agents, Attachments, Models, Steps, WholeResults],
  exports: [Budgets, Agents, Attachments, Models],
})
export class AgentsModule {}
