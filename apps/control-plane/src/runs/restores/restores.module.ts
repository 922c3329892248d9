import { Module } from '@nestjs/common';
import { CardsModule } from '../cards/cards.module.ts';
import { Restores } from './restores.ts';

@Module({ imports: [CardsModule], providers: [Restores], exports: [Restores] })
export class RestoresModule {}
