import { readFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import {
  buildSchema,
  getNamedType,
  getNullableType,
  isEnumType,
  isInputObjectType,
  isLeafType,
  isListType,
  isRequiredArgument,
  isRequiredInputField,
} from 'graphql';
import {
  bearer,
  createProject,
  type OwnStack,
  readReply,
  root,
  sendJson,
  startStack,
} from '../harness/index.ts';
import * as expected from './expectations.ts';
import { createOwner, everyDoor, mark } from './owner.ts';

// CI fails if the committed schema differs from the served one.
const schema = buildSchema(
  readFileSync(`${root}/apps/control-plane/schema.generated.graphql`, 'utf8'),
);
const operations = [schema.getQueryType(), schema.getMutationType()].flatMap((type) =>
  Object.values(type.getFields()).map((field) => ({ kind: type.name.toLowerCase(), field })),
);

let stack: OwnStack;
let owner: Awaited<ReturnType<typeof createOwner>>;
let rowsBefore;
let people = 0;

beforeAll(async () => {
  stack = await startStack({
    env: {
      NODE_OPTIONS: `--import ${pathToFileURL(`${root}/test/access/route-recorder.js`)}`,
      GANGWAY_METRICS_TOKEN: 'for-the-operator-alone',
    },
  });
  owner = await createOwner(stack);
  rowsBefore = await owner.rows();
});

afterAll(() => Promise.all([stack.stop(), owner.close()]));

/** Fresh each time, since a caller may sign out or delete their own organisation. */
async function credentials(server: 'controlPlane' | 'runtime') {
  const member = await owner.project.member(`member${people++}@example.com`);
  const embedded = await owner.project.user('eve', { admin: true });
  const stranger = await createProject({}, { stack });
  if (server === 'controlPlane')
    return [{}, member.headers, bearer(embedded.token), bearer(stranger.adminToken)];
  const users = [
    await everyDoor(owner.project, member.headers),
    embedded,
    await everyDoor(
      stranger,
      (await stranger.member('root@example.com', { orgAdmin: true })).headers,
    ),
  ];
  return [{}, ...users.map(({ token }) => bearer(token))];
}

function judge(
  wanted: expected.Outcomes,
  answers: { code?: string; body: unknown }[],
  secretOfItsOwn = false,
) {
  const barred = secretOfItsOwn ? ['unavailable'] : ['unauthenticated', 'forbidden', 'unavailable'];
  const got = answers.map(({ code = 'ok' }, at) =>
    wanted[at] === 'reached' && !barred.includes(code) ? 'reached' : code,
  );
  const byCaller = (outcomes: string[]) =>
    Object.fromEntries(expected.callers.map((caller, at) => [caller, outcomes[at]]));
  expect(byCaller(got)).toEqual(byCaller(wanted));
  expect(JSON.stringify(answers)).not.toContain(mark);
}

describe('GraphQL', () => {
  function valueFor(name: string, type, operation: string) {
    const inner = getNullableType(type);
    if (isListType(inner)) return [valueFor(name, inner.ofType, operation)];
    if (isEnumType(inner)) return inner.getValues()[0].name;
    if (isInputObjectType(inner)) {
      const fields = Object.values(inner.getFields()).filter(isRequiredInputField);
      return Object.fromEntries(
        fields.map((field) => [field.name, valueFor(field.name, field.type, operation)]),
      );
    }
    if (name === 'project') return owner.project.slug;
    const id = operation === 'revokeToken' ? owner.tokenId : owner.personId;
    return { ID: id, Int: 30, Boolean: true, JSON: {} }[inner.name] ?? 'shared';
  }

  function selection(type, depth = 2): string {
    const named = getNamedType(type);
    if (isLeafType(named)) return '';
    const fields = Object.values(named.getFields()).filter(
      (field) =>
        !field.args.some(isRequiredArgument) && (depth > 1 || isLeafType(getNamedType(field.type))),
    );
    return `{ __typename ${fields.map((field) => `${field.name} ${selection(field.type, depth - 1)}`).join(' ')} }`;
  }

  test('every query and mutation has an expectation', () => {
    expect(operations.map(({ field }) => field.name).sort()).toEqual(
      Object.keys(expected.graphql).sort(),
    );
  });

  test.each(operations.map((operation) => [operation.field.name, operation]))(
    '%s',
    async (name, { kind, field }) => {
      const args = field.args.filter(isRequiredArgument);
      const list = (item) => (args.length ? `(${args.map(item).join(' ')})` : '');
      const query = `${kind} ${list((arg) => `$${arg.name}: ${arg.type}`)} {
      answer: ${name} ${list((arg) => `${arg.name}: $${arg.name}`)} ${selection(field.type)} }`;
      const variables = Object.fromEntries(
        args.map((arg) => [arg.name, valueFor(arg.name, arg.type, name)]),
      );
      const answers = [];
      for (const headers of await credentials('controlPlane')) {
        const { status, body } = await owner.project.request(
          'POST',
          '/graphql',
          { query, variables },
          headers,
        );
        expect(status).toBe(200);
        answers.push({
          body,
          code: body.errors?.[0].extensions.code ?? body.data.answer?.errors?.[0]?.code,
        });
      }
      judge(expected.graphql[name], answers);
    },
  );
});

describe.each(['controlPlane', 'runtime'] as const)('routes of the %s', (server) => {
  const registered = () =>
    [...stack[server].logs().matchAll(/^ROUTE (?!HEAD|OPTIONS)(.*)$/gm)].map(([, route]) => route);
  const nameOf = (route: string) =>
    route
      .replace(/^POST \/internal\/.*/, 'POST /internal/*')
      .replace(/^\w+ \/mcp\//, 'ALL /mcp/')
      .replace(/^\w+ \/scim\//, 'ALL /scim/');

  function urlFor(path: string): string {
    const { org, slug } = owner.project;
    const filled = path
      .replace(':org', org)
      .replace(':project', slug)
      .replace(/(\w+)\/:id/, (_, things) => `${things}/${owner.ids[things] ?? 'shared'}`)
      .replace(/:\w+|\*/g, 'shared');
    return stack[server].url + filled;
  }

  function bodyFor(method: string, path: string) {
    if (method === 'GET' || method === 'DELETE') return undefined;
    if (path.includes('/cards/')) return { action: 'accept' };
    if (path.includes('/accounts/')) return { name: 'Mine now' };
    return method === 'PATCH' ? { title: 'Mine now' } : {};
  }

  test('every route has an expectation', () => {
    expect([...new Set(registered().map(nameOf))].sort()).toEqual(
      Object.keys(expected[server]).sort(),
    );
  });

  test.each(Object.entries(expected[server]))('%s', async (name, wanted) => {
    const callers = await credentials(server);
    const matching = registered().filter(
      (route) => nameOf(route) === name && /^(GET|QUERY|POST|PATCH|DELETE) /.test(route),
    );
    expect(matching).not.toEqual([]);
    for (const [method, path] of matching.map((route) => route.split(' '))) {
      const answers = [];
      for (const headers of callers) {
        const { status, body } = await readReply(
          sendJson(method, urlFor(path), bodyFor(method, path), { headers, redirect: 'manual' }),
        );
        // SCIM has errors of its own form.
        const scimCode = { 401: 'unauthenticated', 403: 'forbidden' }[body?.schemas && status];
        const code = body?.error?.code ?? scimCode ?? status;
        answers.push({ body, code: status < 400 ? undefined : String(code) });
      }
      judge(wanted, answers, wanted[0] === 'reached');
    }
  });
});

test("none of it changed the owner's rows", async () => {
  expect(await owner.rows()).toEqual(rowsBefore);
});
