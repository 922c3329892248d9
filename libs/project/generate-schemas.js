// Rewrites schemas/. Run: node --conditions=gangway-source libs/project/generate-schemas.js
import { writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { format, resolveConfig } from 'prettier';
import { jsonSchemas } from './src/json-schemas.ts';

for (const [name, schema] of Object.entries(jsonSchemas())) {
  const filepath = fileURLToPath(new URL(`../../schemas/${name}`, import.meta.url));
  const options = { ...(await resolveConfig(filepath)), filepath };
  writeFileSync(filepath, await format(JSON.stringify(schema), options));
}
