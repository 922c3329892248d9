import { randomUUID } from 'node:crypto';
import { createProject, eventually, type TestProject, type TestUser } from '../harness/index.ts';
import { startMcpServer } from '../servers/mcp-server.ts';
import { asRuntime, callRecord } from './as-runtime.ts';

const dayMs = 86_400_000;

async function records(project: TestProject, filter: object = {}, page: object = {}) {
  const { auditRecords } = await project.graphql(
    `query ($project: String!, $filter: AuditFilter, $first: Int! = 200, $after: String) {
      auditRecords(project: $project, filter: $filter, first: $first, after: $after) {
        nodes { id type project actor customer action agent door connector target decision rule outcome detail }
        pageInfo { hasNextPage endCursor }
      }
    }`,
    { filter, ...page },
  );
  return auditRecords;
}

const targets = async (project: TestProject, filter: object) =>
  (await records(project, filter)).nodes.map(({ target }) => target);
const write = (project: TestProject, batch: object[]) =>
  asRuntime(project).call('audit.write', { records: batch, counts: [] });
const download = (project: TestProject, query: string) =>
  project.request('GET', `/v1/orgs/${project.org}/projects/main/audit?${query}`);

describe('calls through a runtime', () => {
  let server: Awaited<ReturnType<typeof startMcpServer>>;
  let project: TestProject;
  let ann: TestUser;

  beforeAll(async () => {
    server = await startMcpServer({
      tools: [
        { name: 'echo' },
        { name: 'wipe' },
        { name: 'broken', handler: () => ({ content: [], isError: true }) },
      ],
    });
    project = await createProject({
      'connectors/desk.yaml': `type: connector\ndriver: mcp\nurl: ${server.url}\nsecurity:\n  access: true\n  exclude:\n    - if: true\n      names: [wipe]`,
    });
    ann = await project.user('ann', {}, { customer: 'acme' });
    await eventually(async () =>
      expect((await ann.tools()).tools).toContainEqual(expect.objectContaining({ name: 'echo' })),
    );
    for (const tool of ['echo', 'wipe', 'broken'])
      await ann.invoke(`/mcp/desk/${tool}`, { text: 'a private argument' });
    await (await project.user('=1+1')).invoke('/mcp/desk/echo');
  });
  afterAll(() => server.close());

  it('can be read as soon as they are answered, with who, what and the deciding rule', async () => {
    const who = {
      project: 'main',
      actor: 'ann',
      customer: 'acme',
      agent: 'api',
      door: 'invoke',
      connector: 'desk',
    };
    expect((await records(project, { userId: ann.id })).nodes).toMatchObject([
      { ...who, target: '/mcp/desk/broken', decision: 'allow', outcome: 'tool_error' },
      {
        ...who,
        target: '/mcp/desk/wipe',
        decision: 'deny',
        rule: expect.stringContaining('exclude'),
      },
      { ...who, target: '/mcp/desk/echo', decision: 'allow', outcome: 'ok' },
    ]);
  });

  it.each([
    [{ decision: 'deny' }, ['wipe']],
    [{ failed: true }, ['broken', 'wipe']],
    [{ customer: 'acme', failed: false }, ['echo']],
    [{ actor: '=1+1' }, ['echo']],
    [{ target: '/mcp/desk/broken', outcome: 'tool_error', agent: 'api' }, ['broken']],
    [{ connector: "desk' OR true --" }, []],
    [{ to: '2020-01-01T00:00:00Z' }, []],
  ])('are filtered by %j', async (filter, tools) => {
    expect(await targets(project, filter)).toEqual(tools.map((tool) => `/mcp/desk/${tool}`));
  });

  it('are counted in usage', async () => {
    const { usage, usageBy } = await project.graphql(
      `query ($project: String!) {
        usage(project: $project) { calls errors refusals }
        usageBy(project: $project, by: user) { nodes { label calls errors refusals } }
      }`,
    );
    expect(usage).toEqual({ calls: 3, errors: 1, refusals: 1 });
    expect(usageBy.nodes).toEqual([
      { label: 'ann', calls: 2, errors: 1, refusals: 1 },
      { label: '=1+1', calls: 1, errors: 0, refusals: 0 },
    ]);
  });

  it('are exported without their arguments if that is asked for, and with no cell that is a formula', async () => {
    const { body, headers } = await download(project, 'format=csv&type=call&arguments=false');
    const lines = body.trimEnd().split('\r\n');
    expect(headers.get('content-disposition')).toBe('attachment; filename="audit-main.csv"');
    expect(lines).toHaveLength(5);
    expect(lines[0]).toMatch(/^"id","at","type","project"/);
    expect(lines[1]).toContain(`,"'=1+1",`);
    expect(body).not.toContain('private');
  });

  it("give a model step's cache counts, cost and model id, in GraphQL and the export", async () => {
    const other = await createProject();
    const fields = {
      providerModel: 'm-2027',
      cachedInputTokens: 60,
      cacheWriteTokens: 30,
      cost: 0.0042,
    };
    const record = callRecord(other, await other.user('ann'), { type: 'model', ...fields });
    await asRuntime(other).call('audit.write', { records: [record], counts: [] });
    const { auditRecords } = await other.graphql(`query ($project: String!) {
      auditRecords(project: $project, filter: { type: model }) { nodes { ${Object.keys(fields)} } } }`);
    expect(auditRecords.nodes).toEqual([fields]);
    expect((await download(other, 'format=csv&type=model')).body).toMatch(
      /"detail","providerModel","cachedInputTokens","cacheWriteTokens","cost","approvedBy","client","accountId","account","callId","arguments"\r\n.*,"m-2027",60,30,0.0042,,,,,,\r\n/,
    );
  });

  it('stand beside admin changes, exports among them', async () => {
    await download(project, 'format=jsonl&decision=deny');
    const { nodes } = await records(project, { type: 'admin' });
    expect(nodes[0]).toMatchObject({
      actor: 'admin@example.com',
      action: 'audit.export',
      detail: { decision: 'deny' },
    });
    expect(nodes.at(-1).action).toContain('deploy');
  });

  it('are hidden from other organisations, members and hosts', async () => {
    const other = await createProject();
    const query = '{ organisationAuditRecords(filter: {type: call}) { nodes { id } } }';
    expect((await project.graphql(query)).organisationAuditRecords.nodes).toHaveLength(4);
    expect((await other.graphql(query)).organisationAuditRecords.nodes).toEqual([]);

    const member = await project.member('member@example.com');
    for (const path of [
      `/v1/orgs/${project.org}/audit`,
      `/v1/orgs/${project.org}/projects/main/audit`,
    ]) {
      const replies = [
        await project.request('GET', path),
        await other.request('GET', path),
        await project.request('GET', path, undefined, member.headers),
        await project.request('GET', path, undefined, {
          authorization: `Bearer ${project.serviceToken}`,
        }),
      ];
      expect(replies.map(({ status }) => status)).toEqual([200, 404, 403, 403]);
    }
  });

  it.each(['format=xml', 'from=yesterday', 'user=ann', 'userId=ann'])(
    'are not exported with %s',
    async (query) => {
      const { status, body } = await download(project, query);
      expect([status, body.error.message]).toEqual([
        400,
        expect.stringContaining(query.split('=')[0]),
      ]);
    },
  );
});

describe('a batch from a runtime', () => {
  const user = { id: randomUUID() };
  let project: TestProject;
  beforeEach(async () => {
    project = await createProject();
  });

  it('is stored and counted once, however often it is sent', async () => {
    const batch = [callRecord(project, user)];
    await Promise.all([write(project, batch), write(project, batch)]);
    expect(await targets(project, { type: 'call' })).toHaveLength(1);
    await write(project, batch);
    const { usage } = await project.graphql(
      'query ($project: String!) { usage(project: $project) { calls } }',
    );
    expect([usage.calls, await targets(project, { type: 'call' })]).toEqual([1, [batch[0].target]]);
  });

  it('is not held up by a record that is malformed, orphaned or hard to store', async () => {
    const other = await createProject();
    const long = Array.from({ length: 5000 }, (_, index) =>
      String.fromCharCode(0x4e00 + index),
    ).join('');
    await write(project, [
      callRecord(project, user, { id: 'not a uuid' }),
      callRecord(project, user, { at: 1e30 }),
      callRecord(project, user, { at: 1000 }),
      callRecord(project, user, { projectId: randomUUID() }),
      callRecord(project, user, { projectId: other.id }),
      callRecord(project, user, {
        at: Date.now() - 300 * dayMs,
        target: 'nul \0 half \ud83d',
        durationMs: 1e20,
        inputTokens: 0.5,
      }),
      callRecord(project, user, { target: long, customer: long, agent: long, runId: '' }),
    ]);
    const { organisationAuditRecords } = await project.graphql(
      '{ organisationAuditRecords(filter: {type: call}) { nodes { target } } }',
    );
    expect(organisationAuditRecords.nodes).toEqual([
      { target: long.slice(0, 512) },
      { target: 'nul \uFFFD half \uFFFD' },
    ]);
  });

  it('pages and exports each record once, when many share a millisecond', async () => {
    const at = Date.now();
    const batch = Array.from({ length: 2100 }, (_, index) =>
      callRecord(project, user, { at: at - (index % 3) }),
    );
    await write(project, batch);
    const exported = (await download(project, 'format=jsonl&type=call')).body
      .trimEnd()
      .split('\n')
      .map((line) => JSON.parse(line).id);
    expect(exported.toSorted()).toEqual(batch.map(({ id }) => id).sort());
    expect((await download(project, 'type=call')).body.trimEnd().split('\r\n')).toHaveLength(2101);

    const first = await records(project, { type: 'call' });
    await write(project, [callRecord(project, user, { at: at + 1 })]);
    const second = await records(project, { type: 'call' }, { after: first.pageInfo.endCursor });
    expect([...first.nodes, ...second.nodes].map(({ id }) => id)).toEqual(exported.slice(0, 400));
    await expect(records(project, {}, { after: 'bm9uc2Vuc2U' })).rejects.toThrow('earlier page');
  });

  it("is deleted when it is older than its own organisation's retention", async () => {
    const other = await createProject();
    const daysAgo = (owner: TestProject, days: number) =>
      callRecord(owner, user, { at: Date.now() - days * dayMs, target: `${days} days` });
    await write(project, [daysAgo(project, 29), daysAgo(project, 60), daysAgo(other, 60)]);
    expect(await targets(project, { type: 'call' })).toEqual(['29 days', '60 days']);

    const set = (days: number) =>
      project.graphql(`mutation { setAuditRetention(days: ${days}) { errors { message } } }`);
    expect((await set(0)).setAuditRetention.errors).toEqual([
      { message: expect.stringContaining('1 to 3650') },
    ]);
    await set(30);
    await eventually(async () => {
      const { usageBy, auditRetentionDays } = await project.graphql(
        `query ($project: String!, $from: DateTime) {
          auditRetentionDays usageBy(project: $project, by: tool, from: $from) { nodes { key } } }`,
        { from: new Date(Date.now() - 90 * dayMs) },
      );
      expect([auditRetentionDays, usageBy.nodes]).toEqual([30, [{ key: '29 days' }]]);
    });
    expect(await targets(project, { type: 'call' })).toEqual(['29 days']);
    expect(await targets(other, { type: 'call' })).toEqual(['60 days']);
  });
});

test('a burst of records is filed as it comes, so few are ever waiting', async () => {
  const project = await createProject();
  const ann = await project.user('ann');
  const waiting: number[] = [];
  for (let n = 0; n < 8; n++) {
    await write(
      project,
      Array.from({ length: 2000 }, () => callRecord(project, ann)),
    );
    const ours = `SELECT FROM audit_batches WHERE strpos(records, $1) > 0`;
    waiting.push((await project.stack.sql(ours, [project.id])).length);
  }
  // Two, and any whose write was under way when a pass began for another reason.
  expect(Math.max(...waiting)).toBeLessThanOrEqual(4);
});
