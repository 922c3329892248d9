import { Module } from '@nestjs/common';
import { ConnectionsController } from './connections.controller.ts';

@Module({ controllers: [ConnectionsController] })
export class ConnectionsModule {}
