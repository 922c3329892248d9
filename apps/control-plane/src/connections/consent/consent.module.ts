import { Module } from '@nestjs/common';
import { CardsModule } from '../../runs/cards/cards.module.ts';
import { ConnectionsResolver } from './connections.resolver.ts';
import { Connections } from './connections.ts';
import { ConnectorFieldsResolver } from './connector-fields.resolver.ts';
import { ConsentFlow } from './consent-flow.ts';
import { ConsentController } from './consent.controller.ts';
import { Consents } from './consents.ts';

@Module({
  imports: [CardsModule],
  controllers: [ConsentController],
  providers: [Consents, ConsentFlow, Connections, ConnectionsResolver, ConnectorFieldsResolver],
  exports: [Connections],
})
export class ConsentModule {}
