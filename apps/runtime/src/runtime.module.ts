import { Module } from '@nestjs/common';
import { APP_GUARD } from '@nestjs/core';
import { AgentsModule } from './agents/agents.module.ts';
import { ChatController } from './doors/chat/chat.controller.ts';
import { Histories } from './doors/chat/histories.ts';
import { Titles } from './doors/chat/titles.ts';
import { TurnOffers } from './doors/chat/turn-offers.ts';
import { Turns } from './doors/chat/turns.ts';
import { ConnectionsController } from './doors/connections/connections.controller.ts';
import { AttachmentsController } from './doors/conversations/attachments.controller.ts';
import { ConversationsController } from './doors/conversations/conversations.controller.ts';
import { FlowRunner } from './doors/flows/flow-runner.ts';
import { FlowsController } from './doors/flows/flows.controller.ts';
import { CallerGuard } from './doors/access/caller.guard.ts';
import { OpenStreams } from './doors/access/open-streams.ts';
import { Invocations } from './doors/invoke/invocations.ts';
import { InvokeController } from './doors/invoke/invoke.controller.ts';
import { ModelProbeController } from './doors/model-probe/model-probe.controller.ts';
import { OpenApiController } from './doors/openapi/openapi.controller.ts';
import { Cancellations } from './doors/reexport/cancellations.ts';
import { LogLevels } from './doors/reexport/client-traits.ts';
import { Exports } from './doors/reexport/exports.ts';
import { ListWatchers } from './doors/reexport/list-watchers.ts';
import { Offerings } from './doors/reexport/offerings.ts';
import { Questions } from './doors/reexport/questions.ts';
import { Subscriptions } from './doors/reexport/subscriptions.ts';
import { ToolCalls } from './doors/reexport/tool-calls.ts';
import { ReexportController } from './doors/reexport/reexport.controller.ts';
import { AllowancesController } from './doors/user/allowances.controller.ts';
import { ApprovalsController } from './doors/user/approvals.controller.ts';
import { CardsController } from './doors/user/cards.controller.ts';
import { MemoriesController } from './doors/user/memories.controller.ts';
import { ToolsController } from './doors/user/tools.controller.ts';
import { VisitsController } from './doors/user/visits.controller.ts';
import { PlatformModule } from './platform/platform.module.ts';
import { RunsModule } from './runs/runs.module.ts';
import { ToolsModule } from './tools/tools.module.ts';

/** The doors, which are the ways in from outside. */
@Module({
  imports: [PlatformModule, RunsModule, ToolsModule, AgentsModule],
  controllers: [
    AllowancesController,
    ApprovalsController,
    AttachmentsController,
    CardsController,
    ChatController,
    ConnectionsController,
    ConversationsController,
    FlowsController,
    InvokeController,
    MemoriesController,
    ModelProbeController,
    OpenApiController,
    ReexportController,
    ToolsController,
    VisitsController,
  ],
  providers: [
    { provide: APP_GUARD, useClass: CallerGuard },
    Cancellations,
    Exports,
    FlowRunner,
    Histories,
    Titles,
    Invocations,
    ListWatchers,
    LogLevels,
    Offerings,
    OpenStreams,
    Questions,
    Subscriptions,
    ToolCalls,
    TurnOffers,
    Turns,
  ],
})
export class RuntimeModule {}
