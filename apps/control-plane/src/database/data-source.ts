import { DataSource, DefaultNamingStrategy } from 'typeorm';
import type { Settings } from '#server';
import { snakeCase } from './columns.ts';

class SnakeCaseColumns extends DefaultNamingStrategy {
  override columnName(propertyName: string, customName: string | undefined): string {
    return customName ?? snakeCase(propertyName);
  }
}

export function createDataSource(
  settings: Pick<Settings, 'database_url' | 'database_pool'>,
): DataSource {
  return new DataSource({
    type: 'postgres',
    url: settings.database_url,
    applicationName: 'gangway',
    poolSize: settings.database_pool,
    connectTimeoutMS: 10_000,
    parseInt8: true,
    uuidExtension: 'pgcrypto',
    installExtensions: false,
    namingStrategy: new SnakeCaseColumns(),
    entities: [`${import.meta.dirname}/../*/*.entity.js`],
    migrations: [`${import.meta.dirname}/migrations/*.js`],
    // An idle connection that the server closed. The pool replaces it.
    poolErrorHandler: () => undefined,
    extra: {
      keepAlive: true,
      idleTimeoutMillis: 0,
      // A frozen node must not keep its row locks, which would stop the other nodes' writes.
      idle_in_transaction_session_timeout: 10_000,
    },
  });
}
