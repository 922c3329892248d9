import { Module } from '@nestjs/common';
import { CardsModule } from '../cards/cards.module.ts';
import { RatesModule } from '../../oversight/rates/rates.module.ts';
import { RestoresModule } from '../restores/restores.module.ts';
import { FlowOffers } from './flow-offers.ts';
import { FlowRunsResolver } from './flow-runs.resolver.ts';
import { RunClaims } from './run-claims.ts';
import { RunOperations } from './run-operations.ts';
import { RunTokens } from './run-tokens.ts';
import { RunWrites } from './run-writes.ts';
import { Runs } from './runs.ts';
import { TurnClaims } from './turn-claims.ts';
import { WholeResults } from './whole-results.ts';

@Module({
  imports: [CardsModule, RatesModule, RestoresModule],
  providers: [
    Runs,
    RunClaims,
    TurnClaims,
    RunTokens,
    RunWrites,
    FlowOffers,
    RunOperations,
    FlowRunsResolver,
    WholeResults,
  ],
})
export class RunsModule {}
