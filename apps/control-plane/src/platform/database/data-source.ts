import { randomBytes } from 'node:crypto';
import pg from 'pg';
import {
  DataSource,
  DefaultNamingStrategy,
  type EntitySubscriberInterface,
  EventSubscriber,
  type TransactionStartEvent,
} from 'typeorm';
import { readJson } from '#contracts';
import type { Settings } from '#server';
import { snakeCase } from './columns.ts';

pg.types.setTypeParser(pg.types.builtins.JSON, readJson);

class SnakeCaseColumns extends DefaultNamingStrategy {
  override columnName(propertyName: string, customName: string | undefined): string {
    return customName ?? snakeCase(propertyName);
  }
}

/**
 * A frozen node must not keep its row locks, which would stop the other nodes' writes. Each
 * transaction says so itself, since a pooler neither takes nor keeps a setting for the session.
 */
@EventSubscriber()
class IdleTransactionLimit implements EntitySubscriberInterface {
  async afterTransactionStart({ queryRunner }: TransactionStartEvent): Promise<void> {
    await queryRunner.query(`SELECT set_config('idle_in_transaction_session_timeout',
      coalesce(current_setting('gangway.idle_transaction_limit', true), '10s'), true)`);
  }
}

export function createDataSource(
  settings: Pick<Settings, 'database_url' | 'database_pool'>,
): DataSource {
  return new DataSource({
    type: 'postgres',
    url: settings.database_url,
    // `SilenceWatch` finds this process's sessions by it.
    applicationName: `gangway ${randomBytes(4).toString('hex')}`,
    poolSize: settings.database_pool,
    connectTimeoutMS: 10_000,
    parseInt8: true,
    uuidExtension: 'pgcrypto',
    installExtensions: false,
    namingStrategy: new SnakeCaseColumns(),
    entities: [`${import.meta.dirname}/../../**/*.entity.js`],
    migrations: [`${import.meta.dirname}/migrations/*.js`],
    subscribers: [IdleTransactionLimit],
    // An idle connection that the server closed. The pool replaces it.
    poolErrorHandler: () => undefined,
    extra: {
      keepAlive: true,
      keepAliveInitialDelayMillis: 10_000,
      idleTimeoutMillis: 0,
    },
  });
}
