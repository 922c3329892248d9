import { OAuthClient, serverUrl } from '../test/clients/oauth-client.ts';
import { bearer } from '../test/harness/index.ts';
import { createTenant, fileAudit, type Gangway, type Tenant } from './gangway.ts';
import { mcpClient } from './mcp-client.ts';
import { type Contender, repeat } from './measure.ts';
import { call, type Client, invoker, type Reply } from './requests.ts';
import type { CallArguments } from './upstream/workload.ts';

export const callsAtOnce = 32;

export type Send = (input: CallArguments) => Reply;
export type Form = NonNullable<CallArguments['form']>;

/** A way of making a call through Gangway: who makes it, and by what door. */
export interface Way {
  name: string;
  users: number;
  /** Opens the client of the user with that number. */
  open(tenant: Tenant, index: number, revision: string): Send | Promise<Send>;
}

function exported({ runtimeUrl, token }: Client, revision: string, progress = false) {
  return mcpClient(`${runtimeUrl}/mcp/records`, revision, bearer(token), { progress });
}

const invoke: Way = {
  name: 'invoke',
  users: callsAtOnce,
  open: ({ users }, index) => invoker(users[index]!),
};

const reExport: Way = {
  name: 're-export',
  users: callsAtOnce,
  open: ({ users }, index, revision) => exported(users[index]!, revision),
};

export const plainWays = [invoke, reExport];

export const allWays: Way[] = [
  ...plainWays,
  {
    name: 're-export with a progress token',
    users: callsAtOnce,
    open: ({ users }, index, revision) => exported(users[index]!, revision, true),
  },
  {
    name: 're-export with an OAuth token',
    users: callsAtOnce,
    async open({ project }, index, revision) {
      const url = serverUrl(project, 'records');
      const client = await OAuthClient.register(project.stack);
      const member = await project.member(`member-${index}@example.com`);
      return mcpClient(url, revision, bearer((await client.signIn(member, url)).access_token));
    },
  },
  ...plainWays.map((way) => ({ ...way, name: `${way.name} by 1,000 users`, users: 1000 })),
];

/** One contender for each way, with an organisation of its own. The users take turns. */
export async function gangwayCalls(
  gangway: Gangway,
  way: Way,
  revision: string,
  form: Form,
): Promise<Contender> {
  const tenant = await createTenant(gangway, way.users, { revision });
  const clients: Send[] = [];
  await repeat(way.users, 4, async (n) => void clients.push(await way.open(tenant, n, revision)));
  let turn = 0;
  return {
    rows: {
      [`${form}: Gangway ${way.name}, runtime`]: gangway.runtime,
      [`${form}: Gangway ${way.name}, all in`]: gangway.allIn,
    },
    act: () => call(clients[turn++ % clients.length]!, { form }),
    settle: () => fileAudit(tenant.project),
  };
}
