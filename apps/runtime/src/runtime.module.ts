import { Module } from '@nestjs/common';
import { AuditModule } from './platform/audit/audit.module.ts';
import { BuiltInsModule } from './tools/built-ins/built-ins.module.ts';
import { CallersModule } from './platform/callers/callers.module.ts';
import { CardsModule } from './tools/cards/cards.module.ts';
import { ChatModule } from './doors/chat/chat.module.ts';
import { ConnectionsModule } from './doors/connections/connections.module.ts';
import { ControlPlaneModule } from './platform/control-plane/control-plane.module.ts';
import { ConversationsModule } from './doors/conversations/conversations.module.ts';
import { DeveloperModule } from './tools/developer/developer.module.ts';
import { ExecutorModule } from './tools/executor/executor.module.ts';
import { FlowsModule } from './doors/flows/flows.module.ts';
import { FunctionsModule } from './tools/functions/functions.module.ts';
import { InvokeModule } from './doors/invoke/invoke.module.ts';
import { LeasesModule } from './platform/leases/leases.module.ts';
import { MemoriesModule } from './tools/memories/memories.module.ts';
import { ModelProbeModule } from './doors/model-probe/model-probe.module.ts';
import { OpenApiModule } from './doors/openapi/openapi.module.ts';
import { ReexportModule } from './doors/reexport/reexport.module.ts';
import { RunsModule } from './runs/runs.module.ts';
import { ToolboxModule } from './tools/toolbox/toolbox.module.ts';

@Module({
  imports: [
    AuditModule,
    BuiltInsModule,
    CallersModule,
    CardsModule,
    ChatModule,
    ConnectionsModule,
    ControlPlaneModule,
    ConversationsModule,
    DeveloperModule,
    ExecutorModule,
    FlowsModule,
    FunctionsModule,
    InvokeModule,
    LeasesModule,
    MemoriesModule,
    ModelProbeModule,
    OpenApiModule,
    ReexportModule,
    RunsModule,
    ToolboxModule,
  ],
})
export class RuntimeModule {}
