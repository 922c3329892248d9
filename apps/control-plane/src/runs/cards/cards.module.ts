import { Module } from '@nestjs/common';
import { CardOperations } from './card-operations.ts';
import { Cards } from './cards.ts';
import { ConnectCards } from './connect-cards.ts';

@Module({ providers: [Cards, CardOperations, ConnectCards], exports: [Cards] })
export class CardsModule {}
