import type { UIMessageChunk } from 'ai';
import {
  type CallOutcome,
  type Card,
  type ChatDataParts,
  type ChatMetadata,
  type ErrorBody,
  type JournalEntry,
  type Progress,
  replyId,
  type RunRecord,
  type RunStatus,
  type Step,
  type StepCall,
  type TextPart,
} from '#contracts';
import { callsOf, notices, stepIn, unfinished, unreadNotice } from '../../agents/history/step.ts';
import { isPlanTool, planOf } from '../../tools/built-ins/plan-tools.ts';
import type { Journal } from '../../runs/journal.ts';
import { endingOf, type OpenCall, reasonOf } from './call-ending.ts';

export type ReplyChunk = UIMessageChunk<ChatMetadata, ChatDataParts>;

type CallData = ChatDataParts['call'];

export interface ReplyEnd {
  status: RunStatus;
  error?: ErrorBody;
  /** The present state of cards that the journal last saw pending. */
  cards?: readonly Card[];
}

/** Tells the AI SDK that the browser has no call to make and no result to send. */
const ranOnServer = { dynamic: true, providerExecuted: true } as const;

/** A plan and a request to connect have parts of their own. */
function hasPart({ target }: StepCall): boolean {
  return target.kind !== 'connect' && !(target.kind === 'tool' && isPlanTool(target.path));
}

export function endOf({ status }: RunRecord, journal: Journal): ReplyEnd {
  return { status, error: status === 'failed' ? journal.ending?.error : undefined };
}

/**
 * Turns a journal into the chunks of the AI SDK's UI message stream. A live turn, a replayed one
 * and a stored one all pass through here, so they look the same.
 */
export class ReplyChunks {
  private readonly openCalls = new Map<string, OpenCall>();
  private readonly pendingCards = new Map<string, Card>();
  private openText?: { type: TextPart['type']; id: string };
  private texts = 0;
  private model?: string;
  /** `streaming` means that the step's text is being sent before the journal holds it. */
  private step: 'none' | 'streaming' | 'recorded' = 'none';

  constructor(private readonly emit: (chunk: ReplyChunk) => void) {}

  start(messageId: string, { agent, model }: Pick<ChatMetadata, 'agent' | 'model'>): void {
    this.model = model;
    const messageMetadata = { agent, model, status: 'running' } as const;
    this.emit({ type: 'start', messageId: replyId(messageId), messageMetadata });
  }

  text(type: TextPart['type'], delta: string): void {
    if (this.step !== 'streaming') this.startStep();
    if (this.openText?.type !== type) {
      this.endText();
      this.openText = { type, id: `${this.texts++}` };
      this.emit({ type: `${type}-start`, id: this.openText.id });
    }
    this.emit({ type: `${type}-delta`, id: this.openText.id, delta });
  }

  progress(position: string, progress: Progress): void {
    const open = this.openCalls.get(position);
    if (open) this.describe(open, 'running', progress);
  }

  entry(entry: JournalEntry): void {
    if (entry.type === 'card') {
      const open = this.openCalls.get(entry.position);
      if (open) open.card = entry.card;
      return this.card(entry.card);
    }
    if (entry.type === 'result') return this.outcome(entry.position, entry.outcome);
    if (entry.type === 'ended') {
      // After a restore or damage, a call may have been sent that the journal does not show.
      if (entry.error?.code === 'outcome_unknown')
        for (const open of this.openCalls.values()) open.stage = 'started';
      return;
    }
    const open = this.openCalls.get(entry.position);
    if (open && entry.type === 'started') open.stage = 'started';
    if (open && entry.type === 'value' && entry.name === 'halted') open.stage = 'halted';
    if (open && entry.type === 'value' && entry.name === 'account' && entry.value.name) {
      open.account = entry.value.name;
      this.describe(open, open.card?.state === 'pending' ? 'waiting' : 'running');
    }
    const step = stepIn(entry);
    if (step) this.recordStep(step, entry.position);
  }

  end({ status, error, cards }: ReplyEnd): void {
    const over = status === 'done' || status === 'stopped';
    for (const card of [...this.pendingCards.values()]) {
      const now = cards?.find(({ id }) => id === card.id) ?? card;
      if (over && now.state === 'pending') this.card({ ...now, state: 'cancelled' });
      else if (now !== card) this.card(now);
    }
    for (const [position, { stage }] of over || status === 'failed' ? [...this.openCalls] : []) {
      const message = unfinished(stage !== 'new');
      this.outcome(position, { error: { code: 'outcome_unknown', message } });
    }
    this.endStep();
    const messageMetadata = { status, error };
    if (!error) return this.emit({ type: 'finish', finishReason: 'stop', messageMetadata });
    // A client stops reading at an error, so that comes last.
    this.emit({ type: 'message-metadata', messageMetadata });
    this.emit({ type: 'error', errorText: error.message });
  }

  private recordStep(step: Step, position: string): void {
    if (this.step !== 'streaming') {
      this.startStep();
      for (const part of step.parts)
        if (part.type !== 'call' && part.text) this.text(part.type, part.text);
    }
    this.endText();
    this.step = 'recorded';
    if (step.model !== this.model) {
      this.model = step.model;
      this.emit({ type: 'message-metadata', messageMetadata: { model: step.model } });
    }
    for (const at of callsOf(step, position)) this.call(at.call, at.position);
    if (step.notice) this.notice(step.notice);
    if (step.budgetWarning) {
      const data = { code: 'budget_low', message: step.budgetWarning };
      this.emit({ type: 'data-notice', id: data.code, data });
    }
    if (step.unread) {
      const data = { code: 'unread_files', message: unreadNotice(step.unread) };
      this.emit({ type: 'data-notice', id: `${data.code} ${position}`, data });
    }
  }

  private call(call: StepCall, position: string): void {
    const { id: toolCallId, target, meant = call } = call;
    const { alias: toolName, arguments: input } = meant;
    const open: OpenCall = { call, stage: 'new' };
    this.openCalls.set(position, open);
    if (hasPart(call)) {
      const title = target.kind === 'tool' ? target.name : toolName;
      this.emit({
        type: 'tool-input-available',
        toolCallId,
        toolName,
        title,
        input,
        ...ranOnServer,
      });
      this.describe(open, 'running');
    }
    if ('outcome' in target) this.outcome(position, target.outcome);
  }

  private describe(
    { call, account }: OpenCall,
    state: CallData['state'],
    progress?: Progress,
  ): void {
    const { id, target } = call;
    if (target.kind !== 'tool' || !hasPart(call)) return;
    const { path, name, server } = target;
    const data = { toolCallId: id, path, name, server, account, state, progress };
    this.emit({ type: 'data-call', id, data });
  }

  private outcome(position: string, outcome: CallOutcome): void {
    const open = this.openCalls.get(position);
    const call = open?.call;
    this.openCalls.delete(position);
    if (call?.target.kind === 'tool') {
      const items = planOf(call.target.path, outcome);
      if (items) this.emit({ type: 'data-plan', id: 'plan', data: { items } });
    }
    if (call && hasPart(call)) {
      this.describe(open, endingOf(open, outcome));
      const about = { toolCallId: call.id, ...ranOnServer };
      this.emit(
        'error' in outcome
          ? { type: 'tool-output-error', errorText: reasonOf(open, outcome.error), ...about }
          : { type: 'tool-output-available', output: outcome.result, ...about },
      );
    }
    if ('error' in outcome && outcome.error.code === 'call_limit') this.notice('call_limit');
  }

  private card(card: Card): void {
    if (card.state === 'pending') this.pendingCards.set(card.id, card);
    else this.pendingCards.delete(card.id);
    this.emit({ type: `data-${card.kind}`, id: card.id, data: card } as ReplyChunk);
    for (const open of this.openCalls.values()) {
      if (open.card?.id !== card.id) continue;
      open.card = card;
      this.describe(open, card.state === 'pending' ? 'waiting' : 'running');
    }
  }

  private notice(code: keyof typeof notices): void {
    this.emit({ type: 'data-notice', id: code, data: { code, message: notices[code] } });
  }

  private startStep(): void {
    this.endStep();
    this.emit({ type: 'start-step' });
    this.step = 'streaming';
  }

  private endStep(): void {
    this.endText();
    if (this.step !== 'none') this.emit({ type: 'finish-step' });
    this.step = 'none';
  }

  private endText(): void {
    if (this.openText) this.emit({ type: `${this.openText.type}-end`, id: this.openText.id });
    this.openText = undefined;
  }
}
