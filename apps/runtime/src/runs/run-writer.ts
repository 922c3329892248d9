import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import { GangwayError, type JournalEntry, journalMark, type RunStatus } from '#contracts';
import type { AuditRecord } from '#contracts/internal';
import { heapOf, journalLength, type Leave, log, type Memory } from '#server';
import type { AuditLog } from '../platform/audit/audit-log.ts';
import type { Rates } from '../platform/audit/rates.ts';
import { holderOf } from '../platform/callers/caller.ts';
import type { ControlPlane } from '../platform/control-plane/control-plane.ts';
import { longWait } from './long-wait.ts';
import type { Run } from './run.ts';

export interface WriterServices {
  controlPlane: ControlPlane;
  auditLog: AuditLog;
  rates: Rates;
  memory: Memory;
  /** Aborts when the server has closed, which ends retries. */
  closed: AbortSignal;
}

interface Batch {
  /** Each is JSON text, made when the entry was appended. */
  entries: string[];
  length: number;
  records: AuditRecord[];
  status?: RunStatus;
  /** Says whether the first attempts stored the batch. */
  stored: PromiseWithResolvers<boolean>;
}

const mark = JSON.stringify(journalMark);
/** How long an entry waits for a write that it can ride on. */
const lingerMs = 500;
const retryMs = 250;
/** A write waits that much longer again for each so many of its characters. */
const retryLength = 128 * 1024;
/** A call waits this long for its `started` entry to be stored, unless it is a flow's, which has time. */
const patienceMs = 5000;
const giveUpMs = 60_000;
/** Keeps a write of many large results well under the control plane's body limit. */
const maxBatchLength = 512 * 1024;

function isRefusal(error: unknown): error is GangwayError {
  return error instanceof GangwayError && ['too_large', 'invalid_request'].includes(error.code);
}

/** Stores a run's entries and audit records in order, in as few writes as it can. */
export class RunWriter {
  readonly closed: Promise<void>;
  /** Of the whole journal, as JSON. */
  length: number;
  private readonly closer = Promise.withResolvers<void>();
  private readonly queue: Batch[] = [];
  private current?: Batch;
  private seq: number;
  private linger?: NodeJS.Timeout;
  private writing?: Promise<void>;
  private closing = false;
  /** For the memory that new entries hold. */
  private readonly charges: Leave[] = [];

  constructor(
    private readonly run: Run,
    private readonly services: WriterServices,
  ) {
    this.seq = run.record.writes;
    this.length = journalLength(run.record);
    this.closed = this.closer.promise.then(() => this.charges.forEach((leave) => leave()));
  }

  add(entry: JournalEntry): void {
    if (this.closing) return;
    const text = JSON.stringify(entry);
    this.length += text.length;
    this.charge(text);
    const batch = this.openBatch(text.length);
    batch.entries.push(text);
    batch.length += text.length;
  }

  audit(record: AuditRecord): void {
    if (this.closing) void this.services.auditLog.commit(record);
    else this.openBatch(0).records.push(record);
  }

  async flush(): Promise<void> {
    const last = this.queue.at(-1) ?? this.current;
    void this.start();
    if (
      this.closing ||
      this.run.interruption === 'lost' ||
      (last && !(await last.stored.promise))
    ) {
      throw new GangwayError('unavailable', 'This step could not be stored, so it was not run.');
    }
  }

  /** The last write gives the claim back. A run that is left `running` is taken over. */
  async close(status: RunStatus): Promise<void> {
    this.openBatch(0).status = status;
    this.closing = true;
    const last = this.queue.at(-1) ?? this.current;
    void this.start().then(this.closer.resolve);
    await last?.stored.promise;
  }

  private charge(json: string): void {
    this.charges.push(this.services.memory.take(holderOf(this.run.caller), heapOf(json)));
  }

  private openBatch(length: number): Batch {
    this.linger ??= setTimeout(() => void this.start(), lingerMs);
    const last = this.queue.at(-1);
    if (last && (length === 0 || last.length + length <= maxBatchLength)) return last;
    const batch: Batch = { entries: [], length: 0, records: [], stored: Promise.withResolvers() };
    this.queue.push(batch);
    return batch;
  }

  private start(): Promise<void> {
    return (this.writing ??= this.writeQueue());
  }

  private async writeQueue(): Promise<void> {
    // Calls that start together reach their flush within one turn of the event loop.
    await nextTurn();
    while ((this.current = this.queue.shift())) {
      const stored = await this.write(this.current);
      this.current.stored.resolve(stored);
    }
    clearTimeout(this.linger);
    this.linger = this.writing = undefined;
  }

  private async write(batch: Batch): Promise<boolean> {
    const { closed } = this.services;
    const { run } = this;
    const startedAt = Date.now();
    while (run.interruption !== 'lost') {
      try {
        await this.send(batch);
        return true;
      } catch (err) {
        const waitedMs = Date.now() - startedAt;
        const passing = err instanceof GangwayError && err.code === 'unavailable';
        if (!passing || waitedMs > giveUpMs || closed.aborted) {
          log.warn({ err, runId: run.id }, 'A run could not be written');
          run.interrupt('lost');
          if (isRefusal(err)) await this.fail(err);
        } else if (this.closing || (waitedMs > patienceMs && run.record.kind !== 'flow')) {
          for (const waiting of [batch, ...this.queue]) waiting.stored.resolve(false);
        }
        void this.handOverRecords(batch);
        if (passing) await sleep(retryMs * Math.min(1 + batch.length / retryLength, 20));
      }
    }
    await this.handOverRecords(batch);
    return false;
  }

  private async send({
    entries,
    status,
    records,
  }: Pick<Batch, 'entries' | 'status' | 'records'>): Promise<void> {
    const { controlPlane, rates } = this.services;
    const { run } = this;
    const request = {
      runId: run.id,
      version: run.version,
      seq: this.seq,
      entries: `[${[mark, ...entries].join(',')}]`,
      status,
      wait: status === 'waiting' ? longWait(run.cards()) : undefined,
      records,
      counts: rates.report(),
    };
    const { stop, over } = await controlPlane.call('runs.write', request, run.caller);
    this.seq++;
    rates.block(over);
    if (stop) run.interrupt('stop');
  }

  /** Ends the run without what was refused, since whoever took it over would be refused too. */
  private async fail({ code, message: cause }: GangwayError): Promise<void> {
    const message = `A step could not be stored, so the run has ended. Calls that it had made are not undone. ${cause}`;
    const ending: JournalEntry = { type: 'ended', error: { code, message } };
    await this.send({ entries: [JSON.stringify(ending)], status: 'failed', records: [] }).catch(
      (err: unknown) => log.warn({ err, runId: this.run.id }, 'A run could not be ended'),
    );
  }

  /** The audit log needs no claim, and stops new calls for as long as it cannot write. */
  private handOverRecords(batch: Batch): Promise<unknown> {
    const { auditLog } = this.services;
    return Promise.all(batch.records.splice(0).map((record) => auditLog.commit(record)));
  }
}
