import { globSync, readFileSync, rmSync } from 'node:fs';
import { parse as parseToml } from 'smol-toml';
import { formatProblem, readProject } from '#project';
import { settingsSchema } from '#server/settings';
import { runGangway, writeFolder } from '../harness/command.ts';

/** A page's examples. Each is a whole file, whose first line is a comment with its path. */
function examplesIn(page: string) {
  const blocks = readFileSync(page, 'utf8').matchAll(/^( *)```(ya?ml|toml|js)\n(.*?)^\1```/gms);
  return [...blocks].flatMap(([, indent, language, block]) => {
    const text = block.replaceAll(new RegExp(`^${indent}`, 'gm'), '');
    const path = /^(?:#|\/\/) (\S+\.(?:ya?ml|toml|js))\n/.exec(text)?.[1];
    return language === 'js' && !path?.startsWith('functions/')
      ? []
      : { page, language, path, text };
  });
}

const examples = globSync(['*.md', 'docs/**/*.md']).flatMap(examplesIn);
const projectFiles = examples.filter(({ language }) => language !== 'toml');
const filesOf = (some) =>
  Object.fromEntries(some.flatMap(({ path, text }) => (path ? [[path, text]] : [])));

/** An example may name what other examples define: those of its own page first. */
async function withFolder(example, use) {
  const nearby = projectFiles.filter(({ page }) => page === example.page);
  const dir = await writeFolder({
    'gangway.yaml': '',
    ...filesOf([...projectFiles, ...nearby, example]),
  });
  await use(dir).finally(() => rmSync(dir, { recursive: true }));
}

test.each(projectFiles.filter(({ language }) => language !== 'js'))(
  '$path of $page loads',
  async (example) => {
    expect(example.path).toBeDefined();
    await withFolder(example, async (dir) => {
      for (const environment of ['dev', 'prod'] as const) {
        const { problems, files, policyTests } = await readProject(dir, { environment });
        expect([...files.values(), ...policyTests.map(({ file }) => file)]).toContain(example.path);
        const errors = problems.filter(
          ({ file, severity }) => file === example.path && severity === 'error',
        );
        expect(errors.map(formatProblem)).toEqual([]);
      }
      if (example.path.startsWith('policy_tests/')) {
        expect(await runGangway(['policy', 'test', dir])).toMatchObject({ code: 0, stderr: '' });
      }
    });
  },
);

test.each(examples.filter(({ language }) => language === 'toml'))(
  '$path of $page loads',
  ({ path, text }) => {
    expect(path).toBe('gangway.toml');
    expect(settingsSchema.safeParse(parseToml(text)).error).toBeUndefined();
  },
);
