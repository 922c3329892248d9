import { Module } from '@nestjs/common';
import { CardStore } from './card.store.ts';
import { Cards } from './cards.ts';
import { ConnectCards } from './connect-cards.ts';

@Module({ providers: [CardStore, Cards, ConnectCards], exports: [CardStore] })
export class CardsModule {}
