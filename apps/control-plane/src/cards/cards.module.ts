import { Module } from '@nestjs/common';
import { CardOperations } from './card-operations.ts';
import { Cards } from './cards.ts';

@Module({ providers: [Cards, CardOperations], exports: [Cards] })
export class CardsModule {}
