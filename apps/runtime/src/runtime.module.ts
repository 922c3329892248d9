import { Module } from '@nestjs/common';
import { AuditModule } from './audit/audit.module.ts';
import { BuiltInsModule } from './built-ins/built-ins.module.ts';
import { CallersModule } from './callers/callers.module.ts';
import { CardsModule } from './cards/cards.module.ts';
import { ChatModule } from './chat/chat.module.ts';
import { ConnectionsModule } from './connections/connections.module.ts';
import { ControlPlaneModule } from './control-plane/control-plane.module.ts';
import { ConversationsModule } from './conversations/conversations.module.ts';
import { DeveloperModule } from './developer/developer.module.ts';
import { ExecutorModule } from './executor/executor.module.ts';
import { FlowsModule } from './flows/flows.module.ts';
import { FunctionsModule } from './functions/functions.module.ts';
import { InvokeModule } from './invoke/invoke.module.ts';
import { LeasesModule } from './leases/leases.module.ts';
import { MemoriesModule } from './memories/memories.module.ts';
import { ModelProbeModule } from './model-probe/model-probe.module.ts';
import { OpenApiModule } from './openapi/openapi.module.ts';
import { ReexportModule } from './reexport/reexport.module.ts';
import { RunsModule } from './runs/runs.module.ts';
import { ToolboxModule } from './toolbox/toolbox.module.ts';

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
