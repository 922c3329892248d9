import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { Body, Controller, Headers, Param, Query } from '@nestjs/common';
import { z } from 'zod';
import { canonicalJson, type FlowRun, GangwayError } from '#contracts';
import { parse, pauseIfLong } from '#server';
import { Rates } from '../../platform/audit/rates.ts';
import type { Caller } from '../../platform/callers/caller.ts';
import { CurrentCaller, Serves } from '../access/requires.ts';
import { CardLinks } from '../../tools/cards/card-links.ts';
import { ControlPlane } from '../../platform/control-plane/control-plane.ts';
import { jsonObject } from '../../tools/calls/arguments.ts';
import { InputChecks } from '../../tools/sandbox/input-checks.ts';
import { claimByKey, idempotencyHeader } from '../../runs/idempotency-key.ts';
import { Runs } from '../../runs/runs.ts';
import { Toolboxes } from '../../tools/toolbox/toolboxes.ts';
import { findFlow } from './find-flow.ts';
import { flowRunOf } from './flow-run.ts';
import { FlowRunner } from './flow-runner.ts';

const pollMs = 250;
const startRequest = z.strictObject({ input: jsonObject.optional() }).default({});
const startQuery = z.object({ wait: z.coerce.number().min(0).max(60).default(0) });

@Controller()
export class FlowsController {
  constructor(
    private readonly runner: FlowRunner,
    private readonly runs: Runs,
    private readonly toolboxes: Toolboxes,
    private readonly inputChecks: InputChecks,
    private readonly rates: Rates,
    private readonly links: CardLinks,
    private readonly controlPlane: ControlPlane,
  ) {}

  @Serves('startFlow')
  async start(
    @CurrentCaller() caller: Caller,
    @Param('name') name: string,
    @Body() body: unknown,
    @Query() query: unknown,
    @Headers(idempotencyHeader) key: string = randomUUID(),
  ): Promise<FlowRun> {
    const { wait } = parse(startQuery, query);
    let { input = {} } = parse(startRequest, body);
    const toolbox = await this.toolboxes.for(caller);
    const { inputSchema } = findFlow(toolbox, name);
    this.rates.take(caller, toolbox.access, 'messages');
    if (inputSchema) input = await this.inputChecks.check(caller.orgId, inputSchema, input);

    await pauseIfLong();
    const request = { kind: 'flow', name, key, input: canonicalJson(input) } as const;
    const { record, run } = await claimByKey(this.runs, caller, request);
    const driven = run && this.runner.drive(run);
    let state = await flowRunOf(caller, record, (card) => this.links.url(card, toolbox));
    const deadline = Date.now() + wait * 1000;
    while (Date.now() < deadline && (driven || state.status === 'running')) {
      // A retry may find the run held by another runtime, and can only ask how it stands.
      const patience = new AbortController();
      await Promise.race([
        driven ?? sleep(pollMs),
        sleep(deadline - Date.now(), undefined, patience),
      ]);
      patience.abort();
      // An error would hide that the run has begun, and its caller would start another.
      state = await this.read(caller, name, record.id).catch(() => state);
      if (driven) break;
    }
    return state;
  }

  @Serves('readFlowRun')
  async read(
    @CurrentCaller() caller: Caller,
    @Param('name') name: string,
    @Param('id') runId: string,
  ): Promise<FlowRun> {
    const [record, toolbox] = await Promise.all([
      this.controlPlane.call('runs.read', { runId }, caller),
      this.toolboxes.for(caller),
    ]);
    if (record.kind !== 'flow' || record.name !== name) {
      throw new GangwayError('not_found', `The flow "${name}" has no such run of yours.`);
    }
    return flowRunOf(caller, record, (card) => this.links.url(card, toolbox));
  }

  @Serves('stopFlowRun')
  async stop(
    @CurrentCaller() caller: Caller,
    @Param('name') name: string,
    @Param('id') runId: string,
  ): Promise<void> {
    await this.read(caller, name, runId);
    await this.runs.stop(caller, runId);
  }
}
