import { AsyncLocalStorage } from 'node:async_hooks';
import type { OnApplicationShutdown } from '@nestjs/common';
import pg, { type Pool, type PoolClient, type QueryResult } from 'pg';
import type { DataSource, EntityManager, EntityTarget, ObjectLiteral, Repository } from 'typeorm';
import type { PostgresDriver } from 'typeorm/driver/postgres/PostgresDriver.js';
import type { Settings } from '#server';
import { ConnectionShares } from './connection-shares.ts';
import { createDataSource } from './data-source.ts';
import { cannotOpen, explainPreparing, isDeadlock } from './database-errors.ts';
import { migrate } from './migrate.ts';
import { SilenceWatch } from './silence-watch.ts';
import { bind } from './statement.ts';

interface Transaction {
  manager: EntityManager;
  client: PoolClient;
  open: boolean;
  beforeCommit: (() => Promise<unknown>)[];
  afterCommit: (() => unknown)[];
}

const camelCase = (name: string): string =>
  name.replace(/_([a-z])/g, (_, c: string) => c.toUpperCase());

function camelCaseRows<Row>({ fields, rows }: QueryResult<unknown[]>): Row[] {
  const names = fields.map(({ name }) => camelCase(name));
  return rows.map((values) => {
    const row: Record<string, unknown> = {};
    names.forEach((name, index) => (row[name] = values[index]));
    return row as Row;
  });
}

/**
 * The store. A transaction is ambient: whatever is called inside `transaction` joins it, so no
 * service passes one around, and none can wait for a second connection while it holds the first.
 */
export class Database implements OnApplicationShutdown {
  private readonly ambient = new AsyncLocalStorage<Transaction>();
  private readonly pool: Pool;
  /** One connection that no other work queues for, unless there is only one in all. */
  private readonly spare?: Pool;
  private readonly watch: SilenceWatch;
  private readonly shares: ConnectionShares;

  private constructor(
    readonly source: DataSource,
    private readonly prepares: boolean,
    hasSpare: boolean,
  ) {
    this.pool = (source.driver as PostgresDriver).master as Pool;
    if (hasSpare)
      this.spare = new pg.Pool({ ...this.pool.options, max: 1 }).on('error', () => undefined);
    this.watch = new SilenceWatch(this.pool, this.spare);
    this.shares = new ConnectionShares(this.pool.options.max);
  }

  /** Connects and migrates. */
  static async open(settings: Settings): Promise<Database> {
    const spares = settings.database_pool > 1 ? 1 : 0;
    const source = createDataSource({
      ...settings,
      database_pool: settings.database_pool - spares,
    });
    await source.initialize().catch((cause: Error) => {
      throw cannotOpen(cause);
    });
    const database = new Database(source, settings.database_prepared_statements, spares > 0);
    await migrate(source).catch(async (error: unknown) => {
      await database.onApplicationShutdown();
      throw error;
    });
    return database;
  }

  repository<Entity extends ObjectLiteral>(entity: EntityTarget<Entity>): Repository<Entity> {
    return (this.current()?.manager ?? this.source.manager).getRepository(entity);
  }

  /** Runs one statement, whose `:name`s are keys of `named`. Columns come back in camel case. */
  query<Row = unknown>(sql: string, named: object = {}): Promise<Row[]> {
    return this.run(sql, named, false);
  }

  /** As `query`, but planned once per connection. For a hot path's constant text. */
  prepared<Row = unknown>(sql: string, named: object = {}): Promise<Row[]> {
    return this.run(sql, named, this.prepares);
  }

  /**
   * As `prepared`, but ahead of all other work. It is for the poll for changes: when that is late,
   * every cache is passed by, which would bury a database that is only busy.
   */
  urgent<Row = unknown>(sql: string, named: object = {}): Promise<Row[]> {
    return this.run(sql, named, this.prepares, this.spare);
  }

  /**
   * Joins the transaction that is open, or opens one. The loser of a deadlock runs once more, so
   * `work` must do nothing outside the database, and never wait for the network.
   */
  transaction<Result>(work: () => Promise<Result>): Promise<Result> {
    if (this.current()) return work();
    return this.commit(work).catch((error: unknown) => {
      if (!isDeadlock(error)) throw error;
      return this.commit(work);
    });
  }

  private async commit<Result>(work: () => Promise<Result>): Promise<Result> {
    const afterCommit: Transaction['afterCommit'] = [];
    const transact = async (manager: EntityManager): Promise<Result> => {
      const client = (await manager.queryRunner?.connect()) as PoolClient;
      const transaction: Transaction = {
        manager,
        client,
        open: true,
        beforeCommit: [],
        afterCommit,
      };
      try {
        return await this.ambient.run(transaction, async () => {
          const value = await work();
          for (const step of transaction.beforeCommit) await step();
          return value;
        });
      } finally {
        transaction.open = false;
      }
    };
    const result = await this.shares.use(() => this.source.transaction(transact));
    for (const step of afterCommit) await step();
    return result;
  }

  /** Runs a step last in the open transaction, or in one of its own. */
  beforeCommit(step: () => Promise<unknown>): Promise<void> {
    return this.transaction(async () => void this.current()?.beforeCommit.push(step));
  }

  /** Runs a step once the open transaction has committed, or now if there is none. */
  afterCommit(step: () => unknown): void {
    const transaction = this.current();
    if (transaction) transaction.afterCommit.push(step);
    else step();
  }

  /** Whether reads see writes that may yet be rolled back, and so must not be cached. */
  get inTransaction(): boolean {
    return this.current() !== undefined;
  }

  async onApplicationShutdown(): Promise<void> {
    await Promise.all([this.source.destroy(), this.spare?.end()]);
    this.watch.stop();
  }

  private current(): Transaction | undefined {
    const transaction = this.ambient.getStore();
    return transaction?.open ? transaction : undefined;
  }

  private async run<Row>(
    sql: string,
    named: object,
    prepare: boolean,
    spare?: Pool,
  ): Promise<Row[]> {
    const { name, text, values } = bind(sql, named);
    const query = { name: prepare ? name : undefined, text, values, rowMode: 'array' } as const;
    const client = spare ?? this.current()?.client;
    try {
      return camelCaseRows(
        await (client?.query(query) ?? this.shares.use(() => this.pool.query(query))),
      );
    } catch (error) {
      throw prepare ? explainPreparing(error) : error;
    }
  }
}
