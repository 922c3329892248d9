import { Module } from '@nestjs/common';
import { IdentityModule } from '../identity/identity.module.ts';
import { OversightModule } from '../oversight/oversight.module.ts';
import { ProjectsModule } from '../projects/projects.module.ts';
import { AllowanceStore } from './cards/allowance.store.ts';
import { ApprovalMails } from './cards/approval-mails.ts';
import { ApprovalStore } from './cards/approval.store.ts';
import { Approvals } from './cards/approvals.ts';
import { Approvers } from './cards/approvers.ts';
import { CardStore } from './cards/card.store.ts';
import { Cards } from './cards/cards.ts';
import { ConnectCards } from './cards/connect-cards.ts';
import { AttachmentStore } from './conversations/attachment.store.ts';
import { ConversationRetention } from './conversations/conversation-retention.ts';
import { ConversationStore } from './conversations/conversation.store.ts';
import { Conversations } from './conversations/conversations.ts';
import { TurnClaims } from './conversations/turn-claims.ts';
import { WordIndexStore } from './conversations/word-index.store.ts';
import { WordIndex } from './conversations/word-index.ts';
import { RunOffers } from './records/run-offers.ts';
import { FlowRunsResolver } from './flows/flow-runs.resolver.ts';
import { Memories } from './memories/memories.ts';
import { MemoryStore } from './memories/memory.store.ts';
import { JournalStore } from './records/journal.store.ts';
import { LongWaits } from './records/long-waits.ts';
import { RunClaims } from './records/run-claims.ts';
import { RunTokens } from './records/run-tokens.ts';
import { RunStore } from './records/run.store.ts';
import { Runs } from './records/runs.ts';
import { DatabaseMarkStore } from './restores/database-mark.store.ts';
import { Restores } from './restores/restores.ts';
import { WholeResultStore } from './results/whole-result.store.ts';
import { RunOperations } from './run-operations.ts';

@Module({
  imports: [OversightModule, IdentityModule, ProjectsModule],
  providers: [
    ...[DatabaseMarkStore, Restores],
    ...[RunStore, JournalStore, WholeResultStore, Runs, RunClaims, RunTokens, RunOperations],
    ...[
      AttachmentStore,
      ConversationStore,
      Conversations,
      TurnClaims,
      WordIndex,
      WordIndexStore,
      ConversationRetention,
    ],
    ...[RunOffers, FlowRunsResolver],
    ...[AllowanceStore, CardStore, Cards, ConnectCards],
    ...[ApprovalStore, Approvals, ApprovalMails, Approvers, LongWaits],
    ...[MemoryStore, Memories],
  ],
  exports: [Approvals, Cards],
})
export class RunsModule {}
