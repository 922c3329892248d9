import { readFileSync } from 'node:fs';
import { helpFor, suggestionsFor } from './yaml-help.ts';

const schemaOf = (kind) => JSON.parse(readFileSync(`schemas/${kind}.json`, 'utf8'));
const names = { tools: ['/mcp/git/push'], agents: ['analyst'], models: ['default'] };
const labels = (kind, text) =>
  suggestionsFor(schemaOf(kind), text.split('\n'), names).options.map(({ label }) => label);

test.each([
  ['flow', 'st', 'steps', 'prompt'],
  ['flow', 'steps:\n  - id: a\n\n    pr', 'prompt', 'steps'],
  ['flow', 'steps:\n- id: a\n- to', 'tool', 'steps'],
  ['flow', 'steps:\n  - id: a\n    arguments:\n      x: 1\n  - to', 'tool', 'steps'],
  ['flow', 'steps:\n  - id: a\n    tool: /m', '/mcp/git/push', 'analyst'],
  ['flow', 'steps:\n  - id: a\n  - id: b\n    prompt: "{{ .st', '.steps.a', '.steps.b'],
  ['agent', 'tools:\n- /', '/mcp/git/push', 'tools'],
  ['connector', 'prod:\n  auth: o', 'oauth', 'url'],
  ['connector', 'security:\n  ask:\n    - read_only: ', 'true', 'names'],
])('in a %s, %j can go on with %s, and not %s', (kind, text, right, wrong) => {
  expect(labels(kind, text)).toContain(right);
  expect(labels(kind, text)).not.toContain(wrong);
});

test.each([
  ['agent', 'system_prompt: |\n  Use the mo'],
  ['flow', 'steps:\n  - arguments:\n      agent: a'],
  ['model', 'model: de'],
  ['flow', '# st'],
])('in a %s, %j is the author’s own text', (kind, text) => {
  expect(labels(kind, text)).toEqual([]);
});

test('a key is explained by where it stands', () => {
  const help = (text) => helpFor(schemaOf('flow'), text.split('\n'))?.text;
  expect(help('steps:\n  - if: x')).toMatch(/^The step runs/);
  expect(help('security:\n  ask:\n    - if: x')).toMatch(/^Whom the rule/);
  expect(help('constructor: x')).toBeUndefined();
});
