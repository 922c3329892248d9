import { Module } from '@nestjs/common';
import { DeveloperTools } from './built-ins/developer-tools.ts';
import { Memories } from './built-ins/memories.ts';
import { PlanTools } from './built-ins/plan-tools.ts';
import { Allowances } from './cards/allowances.ts';
import { Approvals } from './cards/approvals.ts';
import { CallCards } from './cards/call-cards.ts';
import { CardLinks } from './cards/card-links.ts';
import { AccountChoice } from './executor/account-choice.ts';
import { Admission } from './executor/admission.ts';
import { CallRecords } from './executor/call-records.ts';
import { CallSender } from './executor/call-sender.ts';
import { Executor } from './executor/executor.ts';
import { RemoteCalls } from './executor/remote-calls.ts';
import { ResourceWatches } from './executor/resource-watches.ts';
import { Tasks } from './executor/tasks.ts';
import { Functions } from './functions/functions.ts';
import { InputChecks } from './sandbox/input-checks.ts';
import { SandboxPool } from './sandbox/sandbox-pool.ts';
import { BuiltIns } from './toolbox/built-ins.ts';
import { Toolboxes } from './toolbox/toolboxes.ts';

/** Which tools a person has, and the one way to call them. */
@Module({
  providers: [
    AccountChoice,
    CallRecords,
    Admission,
    Allowances,
    Approvals,
    BuiltIns,
    CallCards,
    CardLinks,
    DeveloperTools,
    Executor,
    Functions,
    InputChecks,
    Memories,
    PlanTools,
    CallSender,
    RemoteCalls,
    ResourceWatches,
    SandboxPool,
    Tasks,
    Toolboxes,
  ],
  exports: [
    Allowances,
    CallCards,
    CardLinks,
    Executor,
    InputChecks,
    Memories,
    ResourceWatches,
    Toolboxes,
  ],
})
export class ToolsModule {}
