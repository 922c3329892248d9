import { Global, Module } from '@nestjs/common';
import { Runs } from './runs.ts';

@Global()
@Module({ providers: [Runs], exports: [Runs] })
export class RunsModule {}
