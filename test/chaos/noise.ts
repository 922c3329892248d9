import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { startMockProvider } from '../credentials/mock-provider.ts';
import { createProject, eventually, type Stack, type TestUser } from '../harness/index.ts';
import { connector, fn, model } from '../runtime/support.ts';
import { startModel } from '../servers/model.ts';
import { items, listing, startNoisyServer, textResult } from './noisy-server.ts';
import { startQuiet } from './quiet.ts';
import { invokeBody, jsonSender } from './sender.ts';

/** The servers that a noisy organisation uses, and the settings that a stack needs to meet them. */
export async function startNoiseUpstreams() {
  const server = await startNoisyServer();
  server.results.spaces = textResult(`<${' '.repeat(131_000)}`);
  server.listings['/wide'] = listing(Array.from({ length: 1000 }, (_, n) => `tool${n}`));
  const quiet = await startQuiet();
  const provider = await startMockProvider();
  provider.quirks['/token'] = () => new Promise(() => undefined);
  /** A message that is a tool's name has that tool called. */
  const llm = await startModel(({ prompt, step, tools }) => {
    const name = step === 0 && tools.find((tool) => tool.endsWith(`__${prompt}`));
    return name ? { calls: [{ name, arguments: {} }] } : 'Done.';
  });
  const sender = jsonSender();
  return {
    quiet,
    server,
    provider,
    llm,
    // Few enough places for one process to fill them.
    env: {
      GANGWAY_MCP_CLIENT_NAME_SERVERS: quiet.nameServer,
      GANGWAY_LIMITS_RUNS_PER_RUNTIME: '400',
    },
    post: sender.post,
    close: () => Promise.all([sender, quiet, server, provider, llm].map((part) => part.close())),
  };
}

export type NoiseUpstreams = Awaited<ReturnType<typeof startNoiseUpstreams>>;

export function chatBody(text: string, agent?: string): string {
  const messages = [{ id: 'm', role: 'user', parts: [{ type: 'text', text }] }];
  return JSON.stringify({ id: randomUUID(), messages, agent });
}

/** One GraphQL request that asks for a field of a source so many times. */
export function sourceQuery(field: string, kind: string, source: string, times = 1): string {
  const call = `${field}(project: "main", kind: ${kind}, name: "shop", source: $source) { errors { message } }`;
  const query = `query ($source: String!) { ${items(times, (n) => `a${n}: ${call}`)} }`;
  return JSON.stringify({ query, variables: { source } });
}

export function listed(user: TestUser, path: string) {
  return eventually(
    async () => {
      const { tools } = await user.tools('api');
      if (!tools.some((tool) => tool.path === path)) throw new Error(`${path} is not listed.`);
    },
    { timeoutMs: 60_000, intervalMs: 250 },
  );
}

/** An organisation that does all that it legally can to hold up the others. */
export async function createNoise(
  stack: Stack,
  { quiet, server, provider, llm, post }: NoiseUpstreams,
) {
  const slow = Array.from({ length: 8 }, (_, n) => `slow${n}`);
  const globs = Array.from({ length: 10_000 }, (_, n) => `*x${n}*`);
  const project = await createProject(
    {
      ...model(llm.url),
      'agents/reader.yaml': 'tools: [/mcp/shop/*]',
      ...connector('shop', `${server.origin}/shop`),
      ...connector('hold', `${server.origin}/hold`),
      ...connector('wide', `${server.origin}/wide`, {
        security: { access: true, exclude: [{ names: globs }] },
      }),
      ...connector('stuck', provider.url, {
        auth: 'client_credentials',
        oauth_client_id: 'id',
        oauth_client_secret: 's',
      }),
      ...Object.assign(
        {},
        ...slow.map((slug) => connector(slug, `http://${slug}.test:${server.port}/shop`)),
      ),
      ...fn('app/spin', 'export default () => { for (;;); }'),
    },
    { stack },
  );
  const users: TestUser[] = [];
  for (let n = 0; n < 140; n++) users.push(await project.user(`user${n}`, {}, { ttl: 3600 }));
  for (const path of ['/mcp/shop/slow', '/mcp/hold/slow', '/mcp/wide/tool0', '/mcp/slow7/quick'])
    await listed(users[0], path);

  const invoke = (user: TestUser, body: string | Buffer) =>
    post(`${user.runtimeUrl}/v1/invoke`, user.token, body);
  const graphql = (body: string) =>
    post(`${stack.controlPlane.url}/graphql`, project.adminToken, body);
  const times = <Reply>(length: number, act: (n: number) => Promise<Reply>) =>
    Promise.all(Array.from({ length }, (_, n) => act(n)));
  const dense = (rows: number, padding: number) =>
    Buffer.from(
      invokeBody(
        '/mcp/shop/slow',
        `{"rows":[${items(rows, () => '{}')}],"text":"${'x'.repeat(padding)}"}`,
      ),
    );
  const [densest, tooDense] = [dense(130_000, 3_600_000), dense(1_300_000, 0)];
  let edits = 0;
  const numbers = () =>
    `# ${edits++}\ndescription: d\ninput_schema: {enum: [${items(500_000, () => '1')}]}`;
  const rules = () =>
    `# ${edits++}\ndriver: mcp\nurl: ${server.origin}/shop\nsecurity: {access: true, exclude: [{names: [${items(5000, (n) => `t${n}`)}]}]}`;

  /** Each gives the replies that it got. */
  const acts: Record<string, (runtimes: number) => Promise<{ status: number }[]>> = {
    'a result of "<" and 131,000 spaces': () =>
      times(1, () =>
        post(`${users[0].runtimeUrl}/v1/chat`, users[0].token, chatBody('spaces', 'reader')),
      ),
    '11 invokes of 4 MB at once, as arrays of {}': () =>
      times(22, (n) => invoke(users[1], n % 2 ? densest : tooDense)),
    'a file of 500,000 numbers': () =>
      times(1, () => graphql(sourceQuery('validateResource', 'flow', numbers()))),
    '100 aliases of validateResource and previewPolicy': () =>
      times(2, (n) =>
        graphql(sourceQuery(n ? 'previewPolicy' : 'validateResource', 'connector', rules(), 100)),
      ),
    '140 users at a token endpoint that hangs': () =>
      times(140, (n) => invoke(users[n], invokeBody('/mcp/stuck/whoami'))),
    'calls to 8 names that resolve slowly': () =>
      times(8, (n) => invoke(users[2], invokeBody(`/mcp/${slow[n]}/quick`))),
    'one user in every place for invokes': (runtimes) =>
      times(450 * runtimes, () => invoke(users[3], invokeBody('/mcp/hold/slow'))),
    'functions that spin': () => times(8, (n) => invoke(users[4 + n], invokeBody('/lib/app/spin'))),
    'new users under 10,000 globs and 1,000 tools': async () => {
      const user = await project.user(randomUUID());
      return [await user.request('GET', '/v1/tools?agent=api')];
    },
  };

  return {
    /** Does all of it at once, again and again. Ending it gives the statuses that each act has got. */
    start(runtimes = 1): () => Map<string, number[]> {
      const statuses = new Map(Object.keys(acts).map((name) => [name, [] as number[]]));
      let running = true;
      quiet.slowNames();
      for (const [name, act] of Object.entries(acts)) {
        void (async () => {
          while (running) {
            const replies = await act(runtimes).catch(() => []);
            statuses.get(name)!.push(...replies.map(({ status }) => status));
            await sleep(500);
          }
        })();
      }
      return () => {
        running = false;
        return statuses;
      };
    },
  };
}

/** An organisation that makes small calls: to a server by its name, to a function, and as a new user. */
export async function createQuiet(stack: Stack, { quiet }: NoiseUpstreams) {
  const project = await createProject(
    {
      ...connector('shop', `http://quick.test:${quiet.serverPort}/quiet`),
      ...fn('app/one', 'export default () => 1'),
    },
    { stack },
  );
  const user = await project.user('ann', {}, { ttl: 3600 });
  await listed(user, '/mcp/shop/quick');
  const tenant = {
    tokensUrl: `${stack.controlPlane.url}/v1/orgs/${project.org}/projects/${project.slug}/tokens`,
    serviceToken: project.serviceToken,
    runtimeUrl: user.runtimeUrl,
    token: user.token,
  };
  return (forMs: number, pauseMs: number) => quiet.sample({ tenant, forMs, pauseMs });
}
