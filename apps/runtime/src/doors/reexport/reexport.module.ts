import { Module } from '@nestjs/common';
import { InvokeModule } from '../invoke/invoke.module.ts';
import { Cancellations } from './cancellations.ts';
import { LogLevels } from './client-traits.ts';
import { Exports } from './exports.ts';
import { ListWatchers } from './list-watchers.ts';
import { Questions } from './questions.ts';
import { ReexportController } from './reexport.controller.ts';

@Module({
  imports: [InvokeModule],
  controllers: [ReexportController],
  providers: [Cancellations, Exports, ListWatchers, LogLevels, Questions],
})
export class ReexportModule {}
