import { Module } from '@nestjs/common';
import { AGENT_STEPS } from '../../doors/flows/agent-steps.ts';
import { Models } from '../models/models.ts';
import { Agents } from './agents.ts';
import { Steps } from './steps.ts';
import { WholeResults } from '../menu/whole-results.ts';

@Module({
  providers: [Agents, Models, Steps, WholeResults, { provide: AGENT_STEPS, useExisting: Agents }],
  exports: [AGENT_STEPS, Agents],
})
export class AgentsModule {}
