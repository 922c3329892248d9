import { globSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'yaml';
import { defaultModels } from '#project';

const root = join(import.meta.dirname, '../../..');
const read = (path: string) => readFileSync(join(root, path), 'utf8');

/** The names in a union type of an installed SDK, which drops a model when it is retired. */
function listed(path: string, type: string): string[] {
  const [union] = new RegExp(`export type ${type} = .*`).exec(read(`node_modules/${path}`))!;
  return [...union.matchAll(/'([^']+)'/g)].map(([, name]) => name);
}

const { DEPRECATED_MODELS } = await import(
  join(root, 'node_modules/@anthropic-ai/sdk/internal/data/deprecated-models.mjs')
);
const current = {
  anthropic: listed('@anthropic-ai/sdk/resources/messages/messages.d.ts', 'Model').filter(
    (name) => !(name in DEPRECATED_MODELS),
  ),
  openai: listed('openai/resources/shared.d.ts', 'ChatModel'),
};

test.each(Object.entries(defaultModels))(
  "the default for %s is current by that provider's SDK, and is the example's",
  (provider, model) => {
    expect(current[provider]).toContain(model);
    expect(parse(read(`examples/real-models/${provider}.yaml`))).toMatchObject({ provider, model });
  },
);

test('the manual names only current models', () => {
  const named = globSync(['README.md', 'docs/*.md', 'examples/*.md'], { cwd: root }).flatMap(
    (page) =>
      [...read(page).matchAll(/\bmodel: ((?:claude|gpt)-[\w.-]+)/g)].map(([, name]) => name),
  );
  expect(named).toContain(defaultModels.anthropic);
  expect(named.filter((name) => !Object.values(current).flat().includes(name))).toEqual([]);
});
