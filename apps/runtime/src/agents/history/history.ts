import {
  type ApproverDecision,
  type CallOutcome,
  messageText,
  type PastWrite,
  readTurnInput,
  type RunRecord,
  type Step,
  type StepCall,
  type TurnInput,
} from '#contracts';
import type { Journal } from '../../runs/journal.ts';
import { callsOf, stepIn, textOf } from './step.ts';
import { clipped } from '../models/sizes.ts';

/** A call and what became of it. With no outcome, its turn ended first. */
export interface PastCall {
  call: StepCall;
  runId: string;
  position: string;
  started: boolean;
  outcome?: CallOutcome;
  /** The approvals of it, or of calls inside it, that came with a reason. */
  remarks: ApproverDecision[];
}

export interface UserItem extends TurnInput {
  role: 'user';
  place: number;
  /** Of an earlier turn: the connectors that the conversation had read from by its end. */
  sources?: string[];
  /** The writes of the versions that this message has left behind. */
  ranBefore?: PastWrite[];
}

export interface StepItem {
  role: 'assistant';
  place: number;
  step: Step;
  calls: PastCall[];
}

/** One message of a conversation. It never changes, so what is derived from it is cached. */
export type Item = UserItem | StepItem;

const placesPerTurn = 100_000;
const refusedBytes = 1000;

export function turnStart(place: number): number {
  return place - (place % placesPerTurn);
}

export function userItem(turn: number, input: TurnInput): UserItem {
  return { role: 'user', place: turn * placesPerTurn, ...input };
}

/** The item that follows `before`. */
export function stepItem(
  before: Item,
  step: Step,
  at: { runId: string; journal: Journal; position: string },
): StepItem {
  const { runId, journal } = at;
  const calls = callsOf(step, at.position).map(({ call, position }) => ({
    call,
    runId,
    position,
    started: journal.hasStarted(position) || journal.mayLackCalls,
    outcome: 'outcome' in call.target ? call.target.outcome : journal.outcome(position),
    remarks: journal
      .cards(position)
      .flatMap(({ state, decisions = [] }) => (state === 'accepted' ? decisions : []))
      .filter(({ reason }) => reason),
  }));
  return { role: 'assistant', place: before.place + 1, step, calls };
}

/** Only a call in the reader's own history can be named. */
export function pastCall(items: readonly Item[], id: string): PastCall | undefined {
  return items
    .flatMap((item) => (item.role === 'user' ? [] : item.calls))
    .findLast(({ call }) => call.id === id);
}

/** Many models' chat templates refuse a user's message that does not follow an answer. */
const noAnswer: Step = { origin: '', model: '', parts: [] };

export function isAnswered(step: Step): boolean {
  return step.parts.some(({ type }) => type === 'call') || textOf(step).trim() !== '';
}

/** A message that a provider has refused would have every later request refused too. */
function sendable(input: TurnInput, { entries, ending }: Journal): TurnInput {
  const code = entries.some(stepIn) ? undefined : ending?.error?.code;
  if (code !== 'too_large' && code !== 'invalid_request') return input;
  const text =
    code === 'too_large'
      ? clipped(messageText(input.parts), refusedBytes)
      : "(The provider's content filter refused this message.)";
  return { parts: [{ type: 'text', text }] };
}

/** What a turn that has a successor leaves for the prompt. */
export function itemsOf(record: RunRecord, journal: Journal, turn: number): Item[] {
  const ranBefore = journal.value('', 'ranBefore');
  const sources = [...(journal.value('', 'sources') ?? []), ...journal.connectorsCalled()];
  const items: Item[] = [
    { ...userItem(turn, sendable(readTurnInput(record.input), journal)), sources, ranBefore },
  ];
  const add = (step: Step, position: string): void =>
    void items.push(stepItem(items.at(-1)!, step, { runId: record.id, journal, position }));
  for (const entry of journal.entries) {
    if (entry.type === 'value' && entry.name === 'model') add(entry.value, entry.position);
  }
  const last = items.at(-1)!;
  if (last.role === 'user' || last.calls.length > 0) add(noAnswer, '');
  return items;
}
