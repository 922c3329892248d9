import { setTimeout as sleep } from 'node:timers/promises';
import pg from 'pg';
import { createDatabase, onPostgres } from '../harness/index.ts';

(onPostgres ? test.skip : test)(
  'connections to the embedded database never mix their queries',
  async () => {
    const database = await createDatabase();
    const [slow, quick] = [1, 2].map(() => new pg.Client(database.settings.database_url));
    await Promise.all([slow.connect(), quick.connect()]);
    // All but the Parse of its query arrives late.
    for (const message of ['bind', 'describe', 'execute', 'sync']) {
      const send = slow.connection[message].bind(slow.connection);
      slow.connection[message] = (...args) => setTimeout(send, 300, ...args);
    }
    const answers = await Promise.all([
      slow.query(`SELECT 'slow ' || $1 AS text`, ['one']),
      sleep(100).then(() => quick.query(`SELECT 'quick ' || $1 AS text`, ['two'])),
    ]);
    await Promise.all([slow.end(), quick.end()]);
    await database.drop();
    expect(answers.map(({ rows }) => rows[0].text)).toEqual(['slow one', 'quick two']);
  },
);
