import { Module } from '@nestjs/common';
import { ChatModule } from '../chat/chat.module.ts';
import { FlowRunner } from './flow-runner.ts';
import { FlowsController } from './flows.controller.ts';

@Module({ imports: [ChatModule], controllers: [FlowsController], providers: [FlowRunner] })
export class FlowsModule {}
