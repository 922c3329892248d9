import { Injectable } from '@nestjs/common';
import {
  type CallOutcome,
  connectorPath,
  defaultDriver,
  errorStatus,
  type FunctionResult,
  GangwayError,
  parseRemotePath,
} from '#contracts';
import { boundResult } from '#mcp';
import { parse, pauseIfLong, publicError } from '#server';
import { AuditLog } from '../../platform/audit/audit-log.ts';
import { retryInFlow } from '../../runs/retry.ts';
import type { Call, CallEnd, CallRequest, CallScope } from '../calls/call.ts';
import { isInDoubt } from '../calls/doubt.ts';
import { assertNotStopped, noSuchTool } from '../calls/refusals.ts';
import { toolResultOf } from '../calls/tool-result.ts';
import { Functions } from '../functions/functions.ts';
import { AccountChoice } from './account-choice.ts';
import { Admission, type Admitted, isStale } from './admission.ts';
import { CallRecords } from './call-records.ts';
import { RemoteCalls } from './remote-calls.ts';
import { taskEnd } from './tasks.ts';

/** A local tool's result is cut to what a connector allows by default. */
const localResultBytes = 128 * 1024;

/**
 * The one way to run a tool, behind every door. No method throws, and each gives what the journal
 * already holds for the position, so a run is resumed by making the same calls again.
 */
@Injectable()
export class Executor {
  constructor(
    private readonly admission: Admission,
    private readonly accounts: AccountChoice,
    private readonly remoteCalls: RemoteCalls,
    private readonly functions: Functions,
    private readonly records: CallRecords,
    private readonly auditLog: AuditLog,
  ) {}

  call(scope: CallScope, request: CallRequest): Promise<CallEnd> {
    return this.execute(scope, request, async (call) => {
      const admitted = await this.admission.admit(call);
      if ('card' in admitted) return admitted;
      const end = await this.run(call, admitted);
      if (!('result' in end)) return end;
      // A client takes a resource or a prompt for whole, so only the limit on the wire bounds those.
      if (scope.door === 'reexport' && admitted.tool.policy.isRequest) return end;
      const { logs, ...result }: FunctionResult = end.result;
      const maxBytes = call.tool?.connector?.maxResultBytes ?? localResultBytes;
      await pauseIfLong();
      const bounded = boundResult(result, maxBytes);
      if (bounded.truncated) {
        await pauseIfLong();
        await request.onCut?.(result);
      }
      if (call.accountName) bounded.account = call.accountName;
      return { result: logs ? Object.assign(bounded, { logs }) : bounded };
    });
  }

  /** Stands in for the tools of a server that the user has not connected, and ends once they have. */
  connect(scope: CallScope, position: string, slug: string): Promise<CallEnd> {
    const path = connectorPath({ driver: defaultDriver, slug });
    return this.execute(scope, { position, path, arguments: {} }, async (call) => {
      const toolbox = await this.admission.open(call);
      const server = toolbox.servers.get(slug);
      if (!server) throw noSuchTool(path);
      call.path = connectorPath(server.connector);
      const chosen = await this.accounts.choose(call, server);
      const reached = await this.admission.reach(call, toolbox, chosen!);
      if ('card' in reached) return reached;
      return { result: toolResultOf(`Connected to ${server.connector.displayName}.`) };
    });
  }

  /** Journals and audits a call that a door has turned down itself, by default as not offered. */
  refuse(
    scope: CallScope,
    { position, path }: Pick<CallRequest, 'position' | 'path'>,
    error: GangwayError = noSuchTool(path),
  ): Promise<CallEnd> {
    return this.execute(scope, { position, path, arguments: {} }, async (call) => {
      await this.admission.open(call);
      throw error;
    });
  }

  private async execute(
    scope: CallScope,
    request: CallRequest,
    perform: (call: Call) => Promise<CallEnd>,
  ): Promise<CallEnd> {
    const { journal, caller, run } = scope;
    const { position } = request;
    const recorded = journal.outcome(position);
    if (recorded) return recorded;

    const resumed = journal.hasStarted(position);
    const startedAt = performance.now();
    const call: Call = { ...request, scope, startedAt, decidedAt: startedAt };
    if (resumed) call.task = journal.value(position, 'task');
    let end: CallEnd;
    try {
      end = await retryInFlow(run, () => {
        if (!call.task && isInDoubt(journal, position)) {
          throw new GangwayError(
            'outcome_unknown',
            'The call was interrupted after it had been sent, so it may have run. It was not sent again. Check before you repeat it.',
          );
        }
        assertNotStopped(call);
        this.auditLog.assertWritable();
        return perform(call);
      });
    } catch (error) {
      end = { error: publicError(error, caller.requestId).toJSON() };
    }
    if (call.task) end = taskEnd(call, end);

    // Whoever takes the run over makes the calls that this runtime was too late to make.
    const handedOn = run?.interruption === 'lost' || run?.interruption === 'drain';
    if (handedOn && 'error' in end && (call.task ?? !isInDoubt(journal, position))) return end;
    if (!call.toolbox && isInDoubt(journal, position)) await this.records.recall(call);
    const audited = this.records.write(call, end);
    if (!('card' in end) && !(resumed && mustAskAgain(scope, end))) {
      const quoted = quotedIn(call, end);
      if (quoted) journal.setValue(position, 'quotes', quoted);
      journal.append({ type: 'result', position, outcome: end });
    }
    await audited;
    return end;
  }

  private async run(call: Call, { tool, toolbox }: Admitted): Promise<CallEnd> {
    if (tool.kind === 'remote') return this.remoteCalls.run(call, tool);
    const { position, path, scope } = call;
    if (!scope.journal.hasStarted(position)) {
      const entry = { position, path, arguments: call.arguments, external: false };
      scope.journal.append({ type: 'started', ...entry });
    }
    const { access, project } = toolbox;
    if (tool.kind === 'function') {
      return this.functions.run({
        call,
        source: tool.source,
        access,
        execute: (...inner) => this.call(...inner),
        redecide: async () => {
          const admitted = isStale(call) && (await this.admission.admit(call));
          return admitted && 'card' in admitted ? admitted : undefined;
        },
      });
    }
    const { caller, signal } = scope;
    const input = parse(tool.source.input, call.arguments);
    return {
      result: toolResultOf(await tool.source.run(input, { caller, access, project, signal })),
    };
  }
}

/** A caller who is told to send their request again must find a paused call where it was. */
function mustAskAgain({ interactive, inFunction }: CallScope, outcome: CallOutcome): boolean {
  if (interactive || inFunction || !('error' in outcome)) return false;
  return outcome.error.code === 'unavailable' || outcome.error.code === 'rate_limited';
}

/** A listing or a sign-in can fail in the server's own words before any call is sent there. */
function quotedIn(
  { scope, position, path, tool, arguments: input }: Call,
  outcome: CallOutcome,
): string | undefined {
  if ('result' in outcome)
    return tool?.kind === 'built-in' ? tool.source.quotes?.(input) : undefined;
  const isUpstream = errorStatus[outcome.error.code] >= 500 && !scope.journal.hasStarted(position);
  return isUpstream ? parseRemotePath(path)?.slug : undefined;
}
