import {
  type CallOutcome,
  type Card,
  type JournalEntry,
  type JournalValues,
  parseRemotePath,
  type RunRecord,
  type ValueEntry,
  type ValueName,
} from '#contracts';
import { readJournal } from '#server';
import { type Caller, holderOf } from '../platform/callers/caller.ts';

function isWithin(position: string, outer: string): boolean {
  return `${position}.`.startsWith(`${outer}.`);
}

/** What a run has done, indexed by position. On its own it lives in memory; a `Run` stores it. */
export class Journal {
  readonly entries: JournalEntry[] = [];
  private readonly byPosition = new Map<string, JournalEntry[]>();
  /** The positions of the calls that were started on an external server. */
  private readonly external = new Set<string>();
  /** The connector whose words may be in a call's outcome, by position. */
  private readonly heard = new Map<string, string>();

  constructor(entries: readonly JournalEntry[] = []) {
    for (const entry of entries) this.index(entry);
  }

  static async read(caller: Caller, record: RunRecord): Promise<Journal> {
    return new Journal(await readJournal(holderOf(caller), record));
  }

  /** Calls started on external servers. One that went on after a card counts once. */
  get externalCalls(): number {
    return this.external.size;
  }

  get ending(): Extract<JournalEntry, { type: 'ended' }> | undefined {
    return this.entries.findLast((entry) => entry.type === 'ended');
  }

  /** Whether calls may have run that it does not show, as after a restore or damage. */
  get mayLackCalls(): boolean {
    return this.ending?.error?.code === 'outcome_unknown';
  }

  at(position: string): readonly JournalEntry[] {
    return this.byPosition.get(position) ?? [];
  }

  hasStarted(position: string): boolean {
    return this.at(position).some((entry) => entry.type === 'started');
  }

  /** Leaves the calls that are not at or under this position out of `externalCalls`. */
  countOnly(position: string): void {
    for (const other of this.external) if (!isWithin(other, position)) this.external.delete(other);
  }

  /** The connectors that were heard from at or under a position, or anywhere. An error counts too. */
  connectorsCalled(position?: string): string[] {
    return [...this.heard]
      .filter(([at]) => position === undefined || isWithin(at, position))
      .map(([, slug]) => slug);
  }

  outcome(position: string): CallOutcome | undefined {
    return this.at(position).find((entry) => entry.type === 'result')?.outcome;
  }

  value<Name extends ValueName>(position: string, name: Name): JournalValues[Name] | undefined {
    const entry = this.at(position).findLast((item) => item.type === 'value' && item.name === name);
    return entry?.type === 'value' ? (entry.value as JournalValues[Name]) : undefined;
  }

  /** The newest state of each card at or under a position, or of all cards. */
  cards(position?: string): Card[] {
    const cards = new Map<string, Card>();
    for (const entry of this.entries) {
      if (entry.type !== 'card') continue;
      if (position === undefined || isWithin(entry.position, position)) {
        cards.set(entry.card.id, entry.card);
      }
    }
    return [...cards.values()];
  }

  setValue<Name extends ValueName>(position: string, name: Name, value: JournalValues[Name]): void {
    this.append({ type: 'value', position, name, value } as ValueEntry);
  }

  /** The value that the first pass recorded here, so that a replay sees the same. */
  fix<Name extends ValueName>(
    position: string,
    name: Name,
    make: () => JournalValues[Name],
  ): JournalValues[Name] {
    const recorded = this.value(position, name);
    if (recorded !== undefined) return recorded;
    const value = make();
    this.setValue(position, name, value);
    return value;
  }

  append(entry: JournalEntry): void {
    this.index(entry);
  }

  private index(entry: JournalEntry): void {
    this.entries.push(entry);
    if (entry.type === 'ended') return;
    if (entry.type === 'started' && entry.external) {
      this.external.add(entry.position);
      this.heard.set(entry.position, parseRemotePath(entry.path)!.slug);
    }
    if (entry.type === 'value' && entry.name === 'quotes')
      this.heard.set(entry.position, entry.value);
    const siblings = this.byPosition.get(entry.position);
    if (siblings) siblings.push(entry);
    else this.byPosition.set(entry.position, [entry]);
  }
}
