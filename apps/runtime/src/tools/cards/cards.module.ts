import { Global, Module } from '@nestjs/common';
import { CallCards } from './call-cards.ts';
import { CardLinks } from './card-links.ts';
import { CardsController } from './cards.controller.ts';

@Global()
@Module({
  controllers: [CardsController],
  providers: [CallCards, CardLinks],
  exports: [CallCards, CardLinks],
})
export class CardsModule {}
