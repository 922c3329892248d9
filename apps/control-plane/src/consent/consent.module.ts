import { Module } from '@nestjs/common';
import { ConnectionsResolver } from './connections.resolver.ts';
import { Connections } from './connections.ts';
import { ConnectorFieldsResolver } from './connector-fields.resolver.ts';
import { ConsentFlow } from './consent-flow.ts';
import { ConsentController } from './consent.controller.ts';
import { Consents } from './consents.ts';

@Module({
  controllers: [ConsentController],
  providers: [Consents, ConsentFlow, Connections, ConnectionsResolver, ConnectorFieldsResolver],
})
export class ConsentModule {}
