import { hash, randomUUID } from 'node:crypto';
import type { InputRequiredResult } from '@modelcontextprotocol/server';
import {
  canonicalJson,
  type JsonObject,
  type Question,
  type QuestionAnswer,
  type RunRecord,
} from '#contracts';
import type { AuditRecord } from '#contracts/internal';
import type { AuditLog } from '../../platform/audit/audit-log.ts';
import { auditRecord } from '../../platform/audit/audit-record.ts';
import type { Caller } from '../../platform/callers/caller.ts';
import type { Run } from '../../runs/run.ts';
import type { Runs } from '../../runs/runs.ts';
import type { Asker, Call } from '../../tools/calls/call.ts';
import type { CallCards } from '../../tools/cards/call-cards.ts';
import type { RemoteTool } from '../../tools/toolbox/tool.ts';
import type { Toolboxes } from '../../tools/toolbox/toolboxes.ts';
import type { QuestionMode } from './client-traits.ts';
import type { Export, ExportedCall } from './exports.ts';
import {
  inputRequest,
  type QuestionCard,
  questionRequest,
  questionResult,
} from './question-messages.ts';

/** The result of a tool, or of a request about resources or prompts. */
export type FinalReply = JsonObject & { _meta?: JsonObject };
export type CallReply = FinalReply | InputRequiredResult;

export interface AskableClient {
  modes: QuestionMode[];
  /** The reply to the call of a client of 2025. It is opened by the first use. */
  stream?(): { send(request: JsonObject): void; closed: AbortSignal };
}

interface Services {
  runs: Runs;
  cards: CallCards;
  auditLog: AuditLog;
  toolboxes: Toolboxes;
  /** By user, the calls on this runtime that have asked something and may ask more, oldest first. */
  waiting: Map<string, Set<AskingCall>>;
}

const runKeyPrefix = 'asking:';

const maxWaitingPerUser = 8;
const cancel: QuestionAnswer = { action: 'cancel' };

/** What a run stores of its call, so that no other call or client can take it up. */
export function runInput({ id, caller }: Export, call: ExportedCall): string {
  const request = hash('sha256', canonicalJson([id, call.name, call.arguments ?? {}]), 'base64url');
  return JSON.stringify({ client: caller.client?.id, request });
}

/** Whether a run holds the questions of this client's call. A chat's, flow's or invoke's does not. */
export function isAskingRun({ kind, key, input }: RunRecord, { client }: Caller): boolean {
  return (
    kind === 'invoke' && key.startsWith(runKeyPrefix) && JSON.parse(input).client === client?.id
  );
}

/**
 * A call whose client can be asked. It stays on this runtime to its end. Its first question makes it
 * a run, whose cards and journal let any runtime take the answers and hand over the result.
 */
export class AskingCall {
  /** A copy, since the run's token replaces one that may expire while a person thinks. */
  readonly caller: Caller;
  private readonly stopper = new AbortController();
  readonly signal = this.stopper.signal;
  private readonly asked = Promise.withResolvers<InputRequiredResult>();
  /** Resolves if a client of 2026-07-28 has to be asked, which ends its request. */
  readonly firstQuestion = this.asked.promise;
  private readonly stop = (): void => this.stopper.abort();
  private queue?: Promise<QuestionAnswer>;
  private run?: Run;
  private count = 0;
  /** The questions that the client has been shown ahead of their turn. */
  private readonly shown = new Set<Question>();
  /** Cancels the open question, and all later ones. */
  private readonly abandonment = new AbortController();

  constructor(
    private readonly exported: Export,
    private readonly call: ExportedCall,
    private readonly client: AskableClient,
    private readonly services: Services,
  ) {
    this.caller = { ...exported.caller };
    if (call.signal?.aborted) this.stop();
    call.signal?.addEventListener('abort', this.stop);
  }

  /** Questions take their turns, though a client of 2026-07-28 is shown a whole round at once. */
  readonly ask: Asker = (...asking) => {
    const next = (): Promise<QuestionAnswer> => this.put(...asking).catch(() => cancel);
    return (this.queue = this.queue?.then(next) ?? next());
  };

  /** With no result, the tool was withdrawn while the call waited. */
  async finish(result?: FinalReply): Promise<void> {
    if (!this.queue) return;
    await this.queue;
    if (!this.run) return;
    this.leave();
    if (!this.client.stream) this.run.setValue('', 'result', result);
    await this.run.finish(result ? 'done' : 'failed');
  }

  private async put(...[call, tool, question, asking]: Parameters<Asker>): Promise<QuestionAnswer> {
    const { ended = this.signal, key = 'question', round = {} } = asking;
    const unwanted = AbortSignal.any([ended, this.abandonment.signal]);
    if (unwanted.aborted || !(await this.mayAsk(tool, question))) {
      if (question.mode === 'sampling' && this.shown.has(question)) {
        await this.services.auditLog.commit(samplingRecord(call, cancel, 0));
      }
      return cancel;
    }
    const run = (this.run ??= await this.claim());
    if (!run) return cancel;
    const stream = this.client.stream?.();
    const ref = { runId: run.id, index: this.count++ };
    const position = String(ref.index);
    run.setValue(position, 'key', key);
    const later = Object.entries(round).slice(Object.keys(round).indexOf(key) + 1);
    if (!stream && later.length > 0)
      run.setValue(position, 'alongside', await this.show(tool, later));
    const unsubscribe = run.onEntry((entry) => {
      if (entry.type !== 'card') return;
      const card = entry.card as QuestionCard;
      if (card.state === 'expired') this.abandonment.abort();
      if (card.state !== 'pending') return;
      // The answer may reach another runtime, which has to find the question stored.
      run.flush().then(() => {
        if (stream) return stream.send(questionRequest(ref, card));
        this.call.signal?.removeEventListener('abort', this.stop);
        this.asked.resolve(questionResult(ref, card, run));
      }, this.stop);
    });
    const scope = { ...call.scope, caller: run.caller, journal: run, run, interactive: true };
    const over = AbortSignal.any([unwanted, this.signal, ...(stream ? [stream.closed] : [])]);
    const { cards, auditLog } = this.services;
    const askedAt = performance.now();
    const answer = await cards.liveQuestion({ ...call, scope, position }, tool, 0, question, over);
    unsubscribe();
    this.caller.token = run.caller.token;
    if (question.mode === 'sampling') {
      await auditLog.commit(samplingRecord(call, answer, performance.now() - askedAt));
    }
    return answer;
  }

  private async show(tool: RemoteTool, questions: [string, Question][]): Promise<JsonObject> {
    const { displayName } = tool.connector;
    const requests: [string, object][] = [];
    for (const [key, question] of questions) {
      if (!(await this.mayAsk(tool, question))) continue;
      this.shown.add(question);
      requests.push([key, inputRequest({ question, displayName })]);
    }
    return Object.fromEntries(requests);
  }

  /** A server of 2025 prompts while its call is open, which may be long after that was decided. */
  private async mayAsk({ connector }: RemoteTool, { mode }: Question): Promise<boolean> {
    if (!this.client.modes.includes(mode)) return false;
    if (mode !== 'sampling') return true;
    const { servers } = await this.services.toolboxes.for(this.caller);
    return Boolean(servers.get(connector.slug)?.connector.sampling);
  }

  private async claim(): Promise<Run | undefined> {
    let run: Run | undefined;
    try {
      this.enter();
      ({ run } = await this.services.runs.claim(this.caller, {
        kind: 'invoke',
        name: `mcp_server/${this.exported.spec.name}`,
        key: runKeyPrefix + randomUUID(),
        input: runInput(this.exported, this.call),
      }));
      run?.signal.addEventListener('abort', this.stop);
      return run;
    } finally {
      if (!run) this.leave();
    }
  }

  /** A client of 2026-07-28 that will not answer just goes away, so the oldest call makes room. */
  private enter(): void {
    const { waiting } = this.services;
    const own = (waiting.get(this.caller.userId) ?? new Set<AskingCall>()).add(this);
    waiting.set(this.caller.userId, own);
    if (own.size <= maxWaitingPerUser) return;
    const [oldest] = own;
    oldest!.leave();
    oldest!.abandonment.abort();
  }

  private leave(): void {
    const { waiting } = this.services;
    const own = waiting.get(this.caller.userId);
    if (own?.delete(this) && own.size === 0) waiting.delete(this.caller.userId);
  }
}

/** A server's prompt, during this call, for the model of a re-export client. */
function samplingRecord(
  { scope, toolbox, tool, path, accountId }: Call,
  { action }: QuestionAnswer,
  durationMs: number,
): AuditRecord {
  return auditRecord(scope.caller, toolbox?.access, {
    type: 'sampling',
    agent: scope.route.agent,
    door: scope.door,
    connector: tool?.connector?.slug,
    accountId,
    target: path,
    outcome: action === 'accept' ? 'ok' : 'declined',
    durationMs: Math.round(durationMs),
  });
}
