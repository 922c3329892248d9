import { hash } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { Histogram } from 'prom-client';
import { type CallOutcome, type Card, kindOf, parseRemotePath } from '#contracts';
import { metrics, recordSpan } from '#server';
import { AuditLog } from '../../platform/audit/audit-log.ts';
import { auditRecord } from '../../platform/audit/audit-record.ts';
import type { Call, CallEnd } from '../calls/call.ts';
import { isInDoubt } from '../calls/doubt.ts';
import { approversOf } from '../cards/approval-cards.ts';
import { accountInWords, asAccount } from '../toolbox/server.ts';
import { serverOf, Toolboxes } from '../toolbox/toolboxes.ts';
import { AccountChoice } from './account-choice.ts';
import { recordedArguments } from './recorded-arguments.ts';

const maxAuditedPath = 512;

const callSeconds = new Histogram({
  name: 'gangway_tool_call_duration_seconds',
  help: 'Time from the start of a tool call to its outcome, refusals included.',
  labelNames: ['door', 'outcome'] as const,
  buckets: [0.01, 0.1, 1, 10, 60],
  registers: [metrics],
});

/** Tells the audit log, the metrics and the trace how a call has ended or paused. */
@Injectable()
export class CallRecords {
  constructor(
    private readonly auditLog: AuditLog,
    private readonly toolboxes: Toolboxes,
    private readonly accounts: AccountChoice,
  ) {}

  /** A call that is found in doubt at a takeover is not admitted again, and its record matters most. */
  async recall(call: Call): Promise<void> {
    const { caller } = call.scope;
    try {
      const toolbox = (call.toolbox = await this.toolboxes.for(caller));
      await this.accounts.choose(call, serverOf(toolbox, call.path));
      call.tool = await this.toolboxes.find(caller, toolbox, call.path, call.accountId);
    } catch {
      // The record is written with what is known by now.
    }
  }

  /** In a run, the record rides on the write that stores the result. */
  write(call: Call, end: CallEnd): Promise<void> | undefined {
    const { caller, route, door, run } = call.scope;
    const { toolbox, decision, path } = call;
    const outcome = 'card' in end ? heldOutcome(end.card) : (call.auditOutcome ?? outcomeCode(end));
    const durationMs = performance.now() - call.startedAt;
    const record = auditRecord(caller, toolbox?.access, {
      type: 'call',
      agent: route.agent,
      door,
      runId: run?.id,
      connector: connectorOf(call),
      accountId: call.accountId,
      account: accountOf(call),
      callId: callIdOf(call),
      arguments: keepsArguments(call) ? recordedArguments(call.arguments) : undefined,
      target: path.slice(0, maxAuditedPath),
      decision: decision?.decision,
      rule: decision?.rule,
      approvedBy: approversOf(call),
      outcome,
      durationMs: Math.round(durationMs),
    });
    callSeconds.observe({ door, outcome }, durationMs / 1000);
    recordSpan({
      requestId: caller.requestId,
      name: 'tool call',
      durationMs,
      attributes: { 'gangway.tool': record.target, 'gangway.outcome': outcome },
      failed: outcome !== 'ok',
    });
    if (!run) return this.auditLog.commit(record);
    run.audit(record);
    return undefined;
  }
}

function connectorOf({ tool, toolbox, path, position, scope }: Call): string | undefined {
  const known = tool?.connector?.slug ?? (toolbox && serverOf(toolbox, path)?.slug);
  return known ?? (isInDoubt(scope.journal, position) ? parseRemotePath(path)?.slug : undefined);
}

function accountOf({
  toolbox,
  tool,
  path,
  accountId,
  accountName,
  signedInAs,
}: Call): string | undefined {
  // Most records are of reads, and the id says enough where there is one account.
  if (!toolbox || !accountId || (tool?.policy.readOnly && !accountName)) return undefined;
  const granted = asAccount(serverOf(toolbox, path), accountId)?.grant?.account;
  return accountInWords(accountName, signedInAs ?? granted);
}

/** A call is known by its first card, which a resumed run and a request that is sent again both meet. */
function callIdOf({ scope: { journal }, position, tool }: Call): string | undefined {
  // A function waits for the cards of its own calls.
  const card =
    tool?.kind === 'function'
      ? journal.cards(position)[0]
      : journal.at(position).find((entry) => entry.type === 'card')?.card;
  const digest = card && hash('sha256', `${card.id} ${position}`);
  return digest?.replace(/^(.{8})(.{4})(.{4})(.{4})(.{12}).*/, '$1-$2-$3-$4-$5');
}

/** Those of built-in tools are memories, plans and files, which the log is not to hold. */
function keepsArguments({ toolbox, tool }: Call): boolean {
  if (!toolbox || !tool || tool.kind === 'built-in') return false;
  const kept = toolbox.project.auditArguments;
  return kept === 'all' || (kept === 'writes' && !tool.policy.readOnly);
}

function heldOutcome(card: Card): string {
  return card.kind === 'question' ? 'input_required' : kindOf(card).code;
}

function outcomeCode(outcome: CallOutcome): string {
  if ('error' in outcome) return outcome.error.code;
  return outcome.result.isError ? 'tool_error' : 'ok';
}
