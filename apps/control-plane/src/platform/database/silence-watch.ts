import type { Socket } from 'node:net';
import pg, { type Pool, type PoolClient } from 'pg';
import { log } from '#server';

/** Silence is counted in ticks and not by the clock, so that a pause of this process is not blamed on the database. */
const tickMs = 500;
const askAfterTicks = 4000 / tickMs;
const giveUpAfterTicks = 20_000 / tickMs;
const askTimeoutMs = 3000;

/** A session that waits for its client in mid-statement has lost it, and is not at work. */
const longWork = `
  SELECT FROM pg_stat_activity
  WHERE application_name = current_setting('application_name') AND pid <> pg_backend_pid()
  AND xact_start < now() - interval '2 seconds'
  AND (state, wait_event_type) IS DISTINCT FROM ('active', 'Client')`;

interface Wait {
  bytesRead: number;
  ticks: number;
}

const socketOf = (client: pg.Client): Socket => client.connection.stream as Socket;

/**
 * Ends connections that have gone silent, as after a failover, which TCP would wait on for many
 * minutes. A deadline for statements would also cut those that are only slow, so this asks the
 * database, on a new connection, whether it is at work for this process.
 */
export class SilenceWatch {
  /** Each connection of the pools. One that is idle waits for nothing. */
  private readonly waits = new Map<PoolClient, Wait | undefined>();
  private readonly timer = setInterval(() => this.tick(), tickMs).unref();

  constructor(
    private readonly pool: Pool,
    spare?: Pool,
  ) {
    for (const each of [pool, spare]) {
      each?.on('acquire', (client) => this.waits.set(client, { bytesRead: -1, ticks: 0 }));
      each?.on('release', (_error, client) => this.waits.set(client, undefined));
      each?.on('remove', (client) => this.waits.delete(client));
    }
  }

  stop(): void {
    clearInterval(this.timer);
  }

  private tick(): void {
    for (const [client, wait] of this.waits) {
      if (!wait) continue;
      const { bytesRead } = socketOf(client);
      wait.ticks = bytesRead === wait.bytesRead ? wait.ticks + 1 : 0;
      wait.bytesRead = bytesRead;
    }
    this.end(this.silentFor(giveUpAfterTicks));
    const suspects = this.silentFor(askAfterTicks);
    // Questions overlap. A pooler gives each one of its own dead connections, until it has none left.
    if (suspects.length) this.ask(suspects).catch(() => undefined);
  }

  private silentFor(ticks: number): PoolClient[] {
    return [...this.waits]
      .filter(
        ([client, wait]) =>
          wait && wait.ticks >= ticks && wait.bytesRead === socketOf(client).bytesRead,
      )
      .map(([client]) => client);
  }

  private async ask(suspects: PoolClient[]): Promise<void> {
    const asker = new pg.Client(this.pool.options).on('error', () => undefined);
    const deadline = setTimeout(() => socketOf(asker).destroy(), askTimeoutMs).unref();
    try {
      await asker.connect();
      const { rowCount: atWork } = await asker.query(longWork);
      const still = this.silentFor(askAfterTicks).filter((client) => suspects.includes(client));
      if (!atWork) this.end(still);
      else for (const client of still) this.waits.get(client)!.ticks = 0;
    } finally {
      await asker.end();
      clearTimeout(deadline);
    }
  }

  /** Idle connections took the same way, and each would cost a request the same wait. */
  private end(silent: PoolClient[]): void {
    if (!silent.length) return;
    log.warn({ connections: silent.length }, 'The database has gone silent. Connecting anew.');
    for (const [client, wait] of this.waits) {
      if (!wait || silent.includes(client))
        socketOf(client).destroy(new Error('The database did not answer.'));
    }
  }
}
