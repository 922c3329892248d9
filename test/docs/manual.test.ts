import { existsSync, globSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { settingsSchema } from '#server/settings';
import { createProject, root, type TestProject } from '../harness/index.ts';
import { startMcpServer } from '../servers/mcp-server.ts';

const read = (page: string) => readFileSync(join(root, page), 'utf8');
const pages = globSync(['*.md', 'docs/*.md', 'examples/*.md'], { cwd: root });

const examples = pages.flatMap((page) =>
  [...read(page).matchAll(/^```graphql\n([^]*?)^```/gm)].map(
    ([, query], index) => [page, index + 1, query] as const,
  ),
);

let mcp;
let project: TestProject;
let admin;

beforeAll(async () => {
  mcp = await startMcpServer({ tools: [{ name: 'create_issue' }] });
  const connector = `type: connector\ndriver: mcp\nurl: ${mcp.url}\n`;
  const files = {
    'connectors/github.yaml': connector,
    'connectors/tracker.yaml': `${connector}auth: oauth`,
  };
  project = await createProject(files, { slug: 'quickstart' });
  admin = await project.member('ada@example.com', { orgAdmin: true });
});
afterAll(() => mcp.close());

test.each(examples)('%s: GraphQL example %i runs', async (_page, _index, query) => {
  const data = await project.graphql(query, {}, admin.headers);
  for (const answer of Object.values(data)) {
    expect(answer).not.toBeNull();
    if (Array.isArray(answer.errors)) expect(answer.errors).toEqual([]);
  }
});

const prose = (page: string) => read(page).replace(/^```[^]*?^```/gm, '');
const anchorsOf = (page: string) =>
  [...prose(page).matchAll(/^#+ (.*)/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );

test.each(pages)('%s: links lead to files and headings', (page) => {
  const links = [...prose(page).matchAll(/(?:\]\(|src=")(?!https?:)([^)"#]*)(?:#([^)"]+))?/g)];
  const broken = links.filter(([, file, anchor]) => {
    const target = file ? join(dirname(page), file) : page;
    return !existsSync(join(root, target)) || (anchor && !anchorsOf(target).includes(anchor));
  });
  expect(broken.map(([link]) => link)).toEqual([]);
});

test('every setting of the operator is described', () => {
  const { limits, mcp_client, ...rest } = settingsSchema.shape;
  const keys = [rest, limits.unwrap().shape, mcp_client.unwrap().shape].flatMap(Object.keys);
  const manual = read('docs/operations.md') + read('docs/egress.md');
  expect(keys.filter((key) => !new RegExp(`\`\\[?${key}]?\``).test(manual))).toEqual([]);
});
