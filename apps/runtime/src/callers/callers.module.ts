import { Global, Module } from '@nestjs/common';
import { APP_GUARD } from '@nestjs/core';
import { CallerGuard } from './caller.guard.ts';
import { Tokens } from './tokens.ts';

@Global()
@Module({ providers: [Tokens, { provide: APP_GUARD, useClass: CallerGuard }], exports: [Tokens] })
export class CallersModule {}
