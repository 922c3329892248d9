import { setMaxListeners } from 'node:events';
import { type ErrorBody, type JournalEntry, type RunRecord, type RunStatus } from '#contracts';
import type { AuditRecord, RunClaim } from '#contracts/internal';
import type { Leave } from '#server';
import type { Caller } from '../platform/callers/caller.ts';
import { Journal } from './journal.ts';
import { RunWriter, type WriterServices } from './run-writer.ts';

/** `lost`: the claim has gone. `drain`: this runtime cannot go on, and the run will be taken over. */
export type Interruption = 'stop' | 'lost' | 'drain';

/** A run whose claim this runtime holds. What is appended rides on the next write. */
export class Run extends Journal {
  readonly id: string;
  readonly version: number;
  /** Carries the run's token, which is renewed with the claim. */
  readonly caller: Caller;
  readonly signal: AbortSignal;
  /** Settles when the run has finished and its last write has been stored or given up. */
  readonly released: Promise<void>;
  interruption?: Interruption;

  private readonly interrupter = new AbortController();
  private readonly listeners = new Set<(entry: JournalEntry) => void>();
  private readonly writer: RunWriter;
  private finished?: Promise<void>;
  private readonly openCalls = new Set<Promise<void>>();
  private leaving = false;

  constructor(
    readonly record: RunRecord,
    stored: Journal,
    claim: RunClaim,
    caller: Caller,
    services: WriterServices,
  ) {
    super(stored.entries);
    this.id = record.id;
    this.version = claim.version;
    this.caller = { ...caller, token: claim.token };
    this.signal = this.interrupter.signal;
    setMaxListeners(0, this.signal);
    this.writer = new RunWriter(this, services);
    this.released = this.writer.closed;
  }

  get isFinished(): boolean {
    return this.finished !== undefined;
  }

  /** As JSON. */
  get journalLength(): number {
    return this.writer.length;
  }

  override append(entry: JournalEntry): void {
    super.append(entry);
    this.writer.add(entry);
    for (const listener of this.listeners) listener(entry);
  }

  onEntry(listener: (entry: JournalEntry) => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  audit(record: AuditRecord): void {
    this.writer.audit(record);
  }

  /** Resolves once all that was appended so far is stored, under a claim that still held. */
  flush(): Promise<void> {
    return this.writer.flush();
  }

  /** From now on it starts no call. Once those under way have ended, another runtime goes on with it. */
  handOn(): void {
    this.leaving = true;
  }

  /** Comes before a call is journaled and sent. For a run that is handed on, it ends interrupted. */
  async beginCall(): Promise<Leave> {
    if (this.leaving) {
      await Promise.all(this.openCalls);
      this.interrupt('drain');
    }
    const { promise, resolve } = Promise.withResolvers<void>();
    this.openCalls.add(promise);
    return () => {
      this.openCalls.delete(promise);
      resolve();
    };
  }

  interrupt(interruption: Interruption): void {
    if (interruption === 'lost' || !this.interruption) this.interruption = interruption;
    this.interrupter.abort();
  }

  /** Writes the end and releases the claim. If the store is down, it returns and keeps trying. */
  finish(
    status: Exclude<RunStatus, 'running'>,
    end: { output?: unknown; error?: ErrorBody } = {},
  ): Promise<void> {
    if (this.finished) return this.finished;
    const handedOn =
      this.interruption === 'lost' || (this.interruption === 'drain' && status !== 'done');
    if (!handedOn && status !== 'waiting') this.append({ type: 'ended', ...end });
    return (this.finished = this.writer.close(handedOn ? 'running' : status));
  }
}
