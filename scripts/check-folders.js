// Fails if folders depend on each other in a circle, or a server has too many at its top.
import { globSync, readFileSync } from 'node:fs';
import { dirname, posix } from 'node:path';
import ts from 'typescript';

const maxWings = 10;
const servers = ['apps/control-plane/src', 'apps/runtime/src'];

const files = globSync('{apps,libs}/*/src/**/*.{ts,tsx}', { exclude: ['**/*.test.ts'] }).map(
  (file) => file.replaceAll('\\', '/'),
);

function importsOf(file) {
  return ts
    .preProcessFile(readFileSync(file, 'utf8'))
    .importedFiles.filter(({ fileName }) => fileName.startsWith('.'))
    .map(({ fileName }) => posix.join(dirname(file), fileName));
}

/** The two folders, side by side or parent and child, between which an import crosses. */
function crossing(from, to) {
  const [a, b] = [from, to].map((file) => dirname(file).split('/'));
  let shared = 0;
  while (shared < a.length && a[shared] === b[shared]) shared++;
  return [a, b].map((parts) => parts.slice(0, shared + 1).join('/'));
}

/** For each parent folder: which of its parts uses which other, and by what imports. */
const levels = new Map();
const entry = (map, key, fresh) => map.get(key) ?? map.set(key, fresh).get(key);
for (const file of files) {
  for (const target of importsOf(file)) {
    const [from, to] = crossing(file, target);
    if (from === to) continue;
    const parent = dirname(from.split('/').length < to.split('/').length ? to : from);
    const uses = entry(entry(levels, parent, new Map()), from, new Map());
    entry(uses, to, []).push(`${file} → ${posix.relative(dirname(file), target)}`);
  }
}

/** The shortest way from a folder back to itself, if there is one. */
function circleFrom(start, graph) {
  const paths = [[start]];
  const seen = new Set();
  for (const path of paths) {
    for (const next of graph.get(path.at(-1))?.keys() ?? []) {
      if (next === start) return path;
      if (!seen.has(next)) paths.push([...path, next]);
      seen.add(next);
    }
  }
}

const problems = new Map();
for (const graph of levels.values()) {
  for (const start of graph.keys()) {
    const circle = circleFrom(start, graph);
    if (!circle) continue;
    const steps = circle.map((from, at) => graph.get(from).get(circle[at + 1] ?? start));
    const fewest = steps.toSorted((a, b) => a.length - b.length)[0];
    problems.set(
      circle.toSorted().join(),
      `These folders use each other in a circle: ${circle.join(', ')}. The thinnest link is\n  ${fewest.join('\n  ')}`,
    );
  }
}
for (const server of servers) {
  const { length } = globSync(`${server}/*/`);
  if (length > maxWings) problems.set(server, `${server} has ${length} folders, of ${maxWings}.`);
}

for (const problem of problems.values()) console.error(problem);
process.exitCode = problems.size ? 1 : 0;
