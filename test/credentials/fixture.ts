import { internalHeaders } from '#contracts/internal';
import {
  bearer,
  createProject,
  eventually,
  readReply,
  sendJson,
  sharedStack,
  type Stack,
  succeeded,
  type TestProject,
  type TestUser,
} from '../harness/index.ts';
import { connect, embedding, type Login } from './connect.ts';
import { startMockProvider } from './mock-provider.ts';

interface Provider {
  url: string;
  consent(url: string, account: string): Promise<string>;
  close(): Promise<unknown>;
}

const open: Pick<Provider, 'close'>[] = [];
afterEach(() => Promise.all(open.splice(0).map((server) => server.close())));

/** Closes a server when the test ends. */
export async function during<Server extends Pick<Provider, 'close'>>(starting: Promise<Server>) {
  const server = await starting;
  open.push(server);
  return server;
}

/** The connector `app`. `keys` are further lines of its file. */
export function files(url: string, keys = 'auth: oauth') {
  return {
    ...embedding,
    'connectors/app.yaml': `type: connector\ndriver: mcp\nurl: "${url}"\n${keys}`,
  };
}

export const as =
  (provider: Provider, account: string): Login =>
  (url) =>
    provider.consent(url, account);

/** A new organisation with the connector `app`, and the embedded user Ann. */
export async function setUp(
  provider: Provider,
  keys?: string,
  options: { variables?: Record<string, string>; stack?: Stack } = {},
) {
  const project = await createProject(files(provider.url, keys), options);
  const ann = await project.user('ann', { email: 'ann@example.com' });
  return { project, ann };
}

/** As `setUp`, on a mock provider at which Ann has connected the account `ann`. */
export async function connected(
  prepare?: (mock: Awaited<ReturnType<typeof startMockProvider>>) => unknown,
  keys?: string,
) {
  const mock = await during(startMockProvider());
  prepare?.(mock);
  const { project, ann } = await setUp(mock, keys);
  await connect(ann, 'app', as(mock, 'ann'));
  return { mock, project, ann };
}

/** Asks the control plane for a lease, as a runtime does. */
export async function askLease(
  user: TestUser,
  refused?: object,
  { env, controlPlane }: Stack = sharedStack(),
) {
  const headers = { ...bearer(env.GANGWAY_RUNTIME_TOKEN!), [internalHeaders.subject]: user.token };
  const url = `${controlPlane.url}/internal/leases.connector`;
  return (await readReply(sendJson('POST', url, { connector: 'app', refused }, { headers }))).body;
}

/** Reports that the server answered the present token with 401. */
export async function reportRefusal(user: TestUser, stack?: Stack) {
  const { lease } = await askLease(user, undefined, stack);
  return askLease(user, { fingerprint: lease.fingerprint, status: 401 }, stack);
}

/** The account that a call runs as, once the runtime has the user's tools. */
export async function whoami(user: TestUser, options = {}): Promise<string> {
  await eventually(async () => {
    const { tools } = await user.tools('api', options);
    expect(tools.map(({ path }) => path)).toContain('/mcp/app/whoami');
  });
  return succeeded(await user.invoke('/mcp/app/whoami', {}, options)).content[0].text;
}

export async function grantOf(user: TestUser) {
  return succeeded(await user.request('GET', '/v1/connections/app')).grant;
}

export async function disconnect(user: TestUser): Promise<string> {
  return succeeded(await user.request('DELETE', '/v1/connections/app')).revocation;
}

/** Runs an admin's mutation on `app`. */
export async function mutate(
  project: TestProject,
  name: string,
  fields = '',
  headers?: Record<string, string>,
) {
  const query = `mutation ($project: String!) {
    result: ${name}(project: $project, connector: "app") { errors { code message } ${fields} } }`;
  return (await project.graphql(query, {}, headers)).result;
}

/** Every row of every table, as text. */
export async function dump(stack: Stack): Promise<string> {
  const tables = await stack.sql(`SELECT tablename FROM pg_tables WHERE schemaname = 'public'`);
  const rows = tables.map(({ tablename }) => `SELECT t::text AS row FROM "${tablename}" t`);
  return (await stack.sql(rows.join(' UNION ALL '))).map(({ row }) => row).join('\n');
}
