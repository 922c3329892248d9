import { buildClientSchema, getIntrospectionQuery, parse } from 'graphql';
import { bearer, createProject } from '../harness/index.ts';

const ask = async (query: string) =>
  (await (await createProject()).request('POST', '/graphql', { query })).body;

test('pages follow each other without a gap', async () => {
  const slugs = ['a', 'b', 'c', 'd', 'e'];
  const project = await createProject(
    Object.fromEntries(
      slugs.map((slug) => [
        `connectors/${slug}.yaml`,
        'type: connector\ndriver: mcp\nurl: http://127.0.0.1/mcp\nenabled: false',
      ]),
    ),
  );
  const seen = [];
  for (let page = { hasNextPage: true, endCursor: null }; page.hasNextPage;) {
    const { connectors } = await project.graphql(
      'query ($project: String!, $after: String) { connectors(project: $project, first: 2, after: $after) { nodes { slug } pageInfo { hasNextPage endCursor } } }',
      { after: page.endCursor },
    );
    seen.push(...connectors.nodes.map(({ slug }) => slug));
    page = connectors.pageInfo;
  }
  expect(seen).toEqual(slugs);
});

const aliased = (field) => Array.from({ length: 12 }, (_, n) => `a${n}: ${field}`).join(' ');

test.each([
  ['a page over 200', '{ connectors(project: "main", first: 201) { nodes { slug } } }', /200/],
  [
    'a made-up cursor',
    '{ connectors(project: "main", after: "%%") { nodes { slug } } }',
    /endCursor/,
  ],
  ['a NUL character', '{ connector(project: "main", slug: "a\\u0000") { slug } }', /NUL/],
  ['an unknown field', '{ connectors(project: "main") { nodes { slugg } } }', /slugg/],
  ['a query over 12 deep', `{ ${'me { '.repeat(13)} id ${'} '.repeat(13)} }`, /depth/],
  [
    'a short query that fragments multiply',
    `{ __schema { ${aliased('types { ...T }')} } } fragment T on __Type { ${aliased('name')} }`,
    /aliases/,
  ],
  ['a field that is repeated without end', `{ ${'__typename '.repeat(1500)} }`, /fields/],
  ['a fragment that holds itself', '{ ...A } fragment A on Query { ...A }', /fields|itself/],
  ['a syntax tree in place of a query', JSON.stringify(parse('{ __typename }')), /Syntax/],
])('%s is refused with its cause', async (_name, query, cause) => {
  expect((await ask(query)).errors[0]).toMatchObject({
    message: expect.stringMatching(cause),
    extensions: { code: 'invalid_request' },
  });
});

test('the usual introspection query is answered, so that tools can read the schema', async () => {
  const { data, errors } = await ask(getIntrospectionQuery());
  expect(errors).toBeUndefined();
  expect(buildClientSchema(data).getQueryType().getFields()).toHaveProperty('connectors');
});

test('JSON that is nested without end is refused with its cause', async () => {
  const project = await createProject();
  const deep = `{"a":${'['.repeat(50_000)}${']'.repeat(50_000)}}`;
  const post = async (path, body) => {
    const headers = { ...bearer(project.adminToken), 'content-type': 'application/json' };
    return (
      await fetch(project.stack.controlPlane.url + path, { method: 'POST', headers, body })
    ).json();
  };
  const query =
    'mutation ($v: JSON!) { updateResource(project: "main", name: "a", values: $v) { errors { code } } }';
  const { errors } = await post(
    '/graphql',
    `{"query":${JSON.stringify(query)},"variables":{"v":${deep}}}`,
  );
  expect(errors[0].message).toMatch(/nested/);
  const { error } = await post(
    `/v1/orgs/${project.org}/projects/main/tokens`,
    `{"attributes":${deep}}`,
  );
  expect(error.message).toMatch(/nested/);
});
