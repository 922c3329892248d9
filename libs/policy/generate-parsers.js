// Compiles the grammars ahead of time, so that no process loads the parser generator.
// With --check it fails when a committed parser is stale.
import { readFileSync, writeFileSync } from 'node:fs';
import peggy from 'peggy';

for (const name of ['template', 'expression']) {
  const file = (suffix) => new URL(`src/language/${name}${suffix}`, import.meta.url);
  const grammar = readFileSync(file('.peggy'), 'utf8');
  const parser = `// @ts-nocheck\n${peggy.generate(grammar, { output: 'source', format: 'es' })}`;
  if (!process.argv.includes('--check')) writeFileSync(file('.generated.ts'), parser);
  else if (readFileSync(file('.generated.ts'), 'utf8') !== parser) {
    throw new Error(`The ${name} parser is stale. Run: node libs/policy/generate-parsers.js`);
  }
}
