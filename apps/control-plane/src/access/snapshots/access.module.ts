import { Module } from '@nestjs/common';
import { ConnectionsModule } from '../../connections/connections.module.ts';
import { AccessOperations } from './access-operations.ts';

@Module({ imports: [ConnectionsModule], providers: [AccessOperations] })
export class AccessModule {}
