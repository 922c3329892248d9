import { OAuthClient, serverUrl } from '../../test/clients/oauth-client.ts';
import { bearer, succeeded } from '../../test/harness/index.ts';
import { createTenant } from '../gangway.ts';
import { mcpClient } from '../mcp-client.ts';
import { repeat } from '../measure.ts';
import { call } from '../requests.ts';
import { modernRevision } from '../upstream/workload.ts';
import type { Feature } from './feature.ts';

const timed = 40;

export const signIn: Feature = {
  unit: 'members with a signed-in MCP client',
  usualSize: ({ organisations }) => organisations,
  async time({ gangway, counted }, count) {
    const { project } = await createTenant(gangway, 1);
    const url = serverUrl(project, 'records');
    const member = (name: string) => project.member(`${name}@example.com`);
    const shared = await OAuthClient.register(project.stack);
    await repeat(count, 4, async (n) => shared.signIn(await member(`earlier-${n}`), url));

    const members = await Promise.all(Array.from({ length: timed }, (_, n) => member(`new-${n}`)));
    const clients: OAuthClient[] = [];
    const tokens: { access_token: string; refresh_token: string }[] = [];
    await counted('registration', timed, async () =>
      clients.push(await OAuthClient.register(project.stack)),
    );
    await counted('authorization, consent and token', timed, async (n) =>
      tokens.push(await clients[n]!.signIn(members[n]!, url)),
    );
    await counted("a token's first call", timed, async (n) =>
      call(await mcpClient(url, modernRevision, bearer(tokens[n]!.access_token))),
    );
    await counted('refresh', timed, async (n) =>
      succeeded(await clients[n]!.refresh(tokens[n]!.refresh_token)),
    );
  },
};
