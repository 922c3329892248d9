import { Module } from '@nestjs/common';
import { AgentsModule } from '../../agents/loop/agents.module.ts';
import { FlowRunner } from './flow-runner.ts';
import { FlowsController } from './flows.controller.ts';

@Module({ imports: [AgentsModule], controllers: [FlowsController], providers: [FlowRunner] })
export class FlowsModule {}
