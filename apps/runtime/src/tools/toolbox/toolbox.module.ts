import { Global, Module } from '@nestjs/common';
import { Toolboxes } from './toolboxes.ts';
import { ToolsController } from './tools.controller.ts';

@Global()
@Module({ controllers: [ToolsController], providers: [Toolboxes], exports: [Toolboxes] })
export class ToolboxModule {}
