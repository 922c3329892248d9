import { Module } from '@nestjs/common';
import { Cards } from './cards.ts';
import { ConnectCards } from './connect-cards.ts';
import { CardStore } from './card.store.ts';

@Module({ providers: [CardStore, Cards, ConnectCards], exports: [CardStore] })
export class CardsModule {}
