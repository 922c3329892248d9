import { Global, Module } from '@nestjs/common';
import { CardsModule } from '../cards/cards.module.ts';
import { Restores } from './restores.ts';

@Global()
@Module({ imports: [CardsModule], providers: [Restores], exports: [Restores] })
export class RestoresModule {}
