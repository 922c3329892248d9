import { Module } from '@nestjs/common';
import { InvokeModule } from '../invoke/invoke.module.ts';
import { Exports } from './exports.ts';
import { ListWatchers } from './list-watchers.ts';
import { ReexportController } from './reexport.controller.ts';

@Module({
  imports: [InvokeModule],
  controllers: [ReexportController],
  providers: [Exports, ListWatchers],
})
export class ReexportModule {}
