import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import { Injectable, type OnApplicationShutdown } from '@nestjs/common';
import { GangwayError } from '#contracts';
import type { AuditRecord } from '#contracts/internal';
import { Lifecycle, log } from '#server';
import { ControlPlane } from '../control-plane/control-plane.ts';
import { Rates } from './rates.ts';

interface Group {
  records: AuditRecord[];
  /** Settles after the first attempt, whether or not it worked. */
  attempted: PromiseWithResolvers<void>;
}

const maxGroupRecords = 500;
const maxGroups = 100;
const retryMs = 250;
/** A write costs as much as five calls do, so after one of so many records the next gathers a while. */
const busy = { records: 4, gatherMs: 5 };
const backlog = 'Audit records cannot be stored just now, so no new call is started.';

/** Commits the audit records of calls outside runs, one group at a time. */
@Injectable()
export class AuditLog implements OnApplicationShutdown {
  private readonly groups: Group[] = [];
  private writing = false;
  private failing = false;
  private closed = false;

  constructor(
    private readonly controlPlane: ControlPlane,
    private readonly rates: Rates,
    private readonly lifecycle: Lifecycle,
  ) {
    lifecycle.readyWhen(() => (this.failing ? backlog : undefined));
  }

  /** Called before each call starts. */
  assertWritable(): void {
    // The rest of the room is kept for calls that are already under way.
    if (this.failing || this.groups.length > maxGroups / 2) {
      throw new GangwayError('unavailable', `${backlog} Try again.`, { retryAfterSeconds: 1 });
    }
  }

  /** Resolves when the record is stored, or when that has failed and is being retried. */
  async commit(record: AuditRecord): Promise<void> {
    let group = this.groups.at(-1);
    if (!group || group.records.length >= maxGroupRecords) {
      // Refusals go on coming during an outage, and must not crowd out the calls that ran.
      const room = record.outcome === 'unavailable' ? maxGroups * 0.75 : maxGroups;
      if (this.groups.length >= room)
        return log.error({ record: loggable(record) }, 'An audit record was lost');
      group = { records: [], attempted: Promise.withResolvers() };
      this.groups.push(group);
    }
    group.records.push(record);
    if (!this.writing) {
      this.writing = true;
      this.lifecycle.spawn('audit', () => this.writeGroups());
    }
    if (!this.failing) await group.attempted.promise;
  }

  onApplicationShutdown(): void {
    this.closed = true;
  }

  private async writeGroups(): Promise<void> {
    await nextTurn();
    for (let group = this.groups.shift(); group; group = this.groups.shift()) {
      await this.write(group.records, group);
      group.attempted.resolve();
      if (group.records.length >= busy.records && this.groups.length < 2)
        await sleep(busy.gatherMs);
    }
    this.writing = false;
  }

  private async write(records: AuditRecord[], group: Group): Promise<void> {
    while (!this.closed) {
      try {
        const counts = this.rates.report();
        this.rates.block((await this.controlPlane.call('audit.write', { records, counts })).over);
        this.failing = false;
        return;
      } catch (err) {
        if (isRejection(err)) return this.writeApart(records, group, err);
        if (!this.failing) log.error({ err }, 'Audit records cannot be stored');
        this.failing = true;
        for (const waiting of [group, ...this.groups]) waiting.attempted.resolve();
        await sleep(retryMs);
      }
    }
    log.error({ records: records.map(loggable) }, 'Audit records were lost');
  }

  /** Finds the record that can never be stored, so that it does not stop every call for good. */
  private async writeApart(records: AuditRecord[], group: Group, err: unknown): Promise<void> {
    this.failing = false;
    if (records.length === 1)
      return log.error({ err, records: records.map(loggable) }, 'An audit record was refused');
    const half = records.length >> 1;
    await this.write(records.slice(0, half), group);
    await this.write(records.slice(half), group);
  }
}

function loggable(record: AuditRecord): AuditRecord {
  return { ...record, arguments: undefined };
}

function isRejection(error: unknown): boolean {
  return (
    error instanceof GangwayError &&
    ['invalid_request', 'forbidden', 'too_large'].includes(error.code)
  );
}
