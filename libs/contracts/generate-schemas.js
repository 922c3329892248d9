// Writes the JSON schemas of the REST API's bodies, or with --check fails if they have drifted.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createGenerator } from 'ts-json-schema-generator';

const folder = join(import.meta.dirname, 'src/api');
const file = join(folder, 'schemas.generated.ts');

const { properties } = createGenerator({
  path: join(folder, 'bodies.ts'),
  expose: 'none',
  topRef: false,
  // Objects stay open, so that a new field breaks no generated client.
  additionalProperties: true,
  skipTypeCheck: true,
}).createSchema('Bodies');
const source = `export const schemas: object = ${JSON.stringify(properties, null, 2)};\n`;

if (!process.argv.includes('--check')) writeFileSync(file, source);
else if (readFileSync(file, 'utf8') !== source) {
  console.error(`${file} is out of date (npm run generate).`);
  process.exitCode = 1;
}
