import { Module } from '@nestjs/common';
import { CardsModule } from './cards/cards.module.ts';
import { RatesModule } from '../oversight/rates/rates.module.ts';
import { RestoresModule } from './restores/restores.module.ts';
import { FlowOffers } from './flows/flow-offers.ts';
import { FlowRunsResolver } from './flows/flow-runs.resolver.ts';
import { RunClaims } from './records/run-claims.ts';
import { RunOperations } from './run-operations.ts';
import { RunTokens } from './records/run-tokens.ts';
import { RunWrites } from './records/run-writes.ts';
import { Runs } from './records/runs.ts';
import { TurnClaims } from './conversations/turn-claims.ts';
import { WholeResults } from './results/whole-results.ts';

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
