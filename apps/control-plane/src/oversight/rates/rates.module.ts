import { Module } from '@nestjs/common';
import { Rates } from './rates.ts';

@Module({ providers: [Rates], exports: [Rates] })
export class RatesModule {}
