import { Global, Module } from '@nestjs/common';
import { APP_GUARD } from '@nestjs/core';
import { CallerGuard } from './caller.guard.ts';
import { OpenStreams } from './open-streams.ts';
import { Tokens } from './tokens.ts';
import { VisitsController } from './visits.controller.ts';

@Global()
@Module({
  controllers: [VisitsController],
  providers: [Tokens, OpenStreams, { provide: APP_GUARD, useClass: CallerGuard }],
  exports: [Tokens],
})
export class CallersModule {}
