// Keeps the committed GraphQL schema and the migrations in step with the code.
//   npm run generate            rewrites the schema
//   npm run generate -- Name    also writes a migration for what the entities have changed
//   --check                     changes nothing, and fails if either has drifted
import { readFileSync, writeFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { printSchema } from 'graphql';
import { GraphQLSchemaHost } from '@nestjs/graphql';
import { startControlPlane } from '#control-plane';
import { createDataSource } from '#control-plane/platform/database/data-source';
import { migrate } from '#control-plane/platform/database/migrate';
import { generateMasterKey } from '#crypto';
import { settingsSchema } from '#server';
import { createDatabase } from '../test/harness/database.ts';

const schemaFile = 'apps/control-plane/schema.generated.graphql';
const migrations = 'apps/control-plane/src/platform/database/migrations';
const { values, positionals } = parseArgs({
  options: { check: { type: 'boolean' } },
  allowPositionals: true,
});

function writeMigration(name, statements) {
  const time = Date.now();
  const file = `${migrations}/${time}-${name.toLowerCase()}.generated.ts`;
  const steps = statements.map(
    (sql) => `    await runner.query(\`${sql.replace(/[\\`$]/g, '\\$&')}\`);\n`,
  );
  const source = `import type { MigrationInterface, QueryRunner } from 'typeorm';

export class ${name}${time} implements MigrationInterface {
  readonly name = '${name}${time}';

  async up(runner: QueryRunner): Promise<void> {
${steps.join('')}  }

  async down(): Promise<void> {
    throw new Error('Migrations go forward only. To go back, restore a backup.');
  }
}
`;
  writeFileSync(file, source);
}

const database = await createDatabase();
const settings = settingsSchema.parse({
  ...database.settings,
  public_url: 'http://localhost',
  runtime_url: 'http://localhost',
  master_key: generateMasterKey(),
  port: 0,
  log_level: 'silent',
});
const drift = [];
try {
  const source = await createDataSource(settings).initialize();
  await migrate(source);
  const { upQueries } = await source.driver.createSchemaBuilder().log();
  const statements = upQueries.map(({ query }) => query);
  if (statements.length && positionals[0]) {
    writeMigration(positionals[0], statements);
    // The build lacks the new migration, and the server below needs its tables.
    for (const sql of statements) await source.query(sql);
  } else if (statements.length)
    drift.push(
      `The entities need a migration (npm run generate -- Name):\n${statements.join('\n')}`,
    );
  await source.destroy();

  const server = await startControlPlane(settings);
  const schema = `${printSchema(server.app.get(GraphQLSchemaHost).schema)}\n`;
  await server.close();
  if (!values.check) writeFileSync(schemaFile, schema);
  else if (readFileSync(schemaFile, 'utf8') !== schema)
    drift.push(`${schemaFile} is out of date (npm run generate).`);
} finally {
  await database.drop();
}
for (const message of drift) console.error(message);
process.exit(drift.length ? 1 : 0);
