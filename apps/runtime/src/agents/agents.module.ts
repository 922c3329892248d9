import { Module } from '@nestjs/common';
import { ToolsModule } from '../tools/tools.module.ts';
import { Agents } from './loop/agents.ts';
import { Steps } from './loop/steps.ts';
import { WholeResults } from './loop/whole-results.ts';
import { Models } from './asking/models.ts';

@Module({
  imports: [ToolsModule],
  providers: [Agents, Models, Steps, WholeResults],
  exports: [Agents, Models],
})
export class AgentsModule {}
