import { Module } from '@nestjs/common';
import { Runs } from './runs.ts';

@Module({
  providers: [Runs],
  exports: [Runs],
})
export class RunsModule {}
