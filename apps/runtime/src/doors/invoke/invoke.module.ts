import { Module } from '@nestjs/common';
import { Invocations } from './invocations.ts';
import { InvokeController } from './invoke.controller.ts';

@Module({ controllers: [InvokeController], providers: [Invocations], exports: [Invocations] })
export class InvokeModule {}
