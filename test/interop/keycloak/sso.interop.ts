import { useBrowser } from '../../browser/browser.ts';
import { serverUrl } from '../../clients/oauth-client.ts';
import { signInOfficially, startCallback } from '../../clients/official-client.ts';
import { button, sees } from '../../console/console-steps.ts';
import { createProject, type TestProject } from '../../harness/index.ts';
import { mutate, password, personOf } from '../../people/fixtures.ts';
import { fn, mcpServer } from '../../runtime/support.ts';
import { startKeycloak } from './party.ts';

const open = useBrowser();
let project: TestProject, keycloak, callback;

const user = (username: string, more: object) => ({
  ...{ username, firstName: username, lastName: 'Example', email: `${username}@example.com` },
  ...{ enabled: true, emailVerified: true, credentials: [{ type: 'password', value: password }] },
  ...more,
});

beforeAll(async () => {
  project = await createProject({
    ...fn('whoami', 'export default (_input, { user }) => `You are ${user.email}`'),
    ...mcpServer('team', ['/lib/whoami'], {
      security: { access: '{{ has "staff" .user.groups }}' },
    }),
  });
  const { redirectUri } = (await project.graphql('{ singleSignOn { redirectUri } }')).singleSignOn;
  const client = { clientId: 'gangway', clientSecret: 'a secret of the client' };
  const groups = {
    name: 'groups',
    protocol: 'openid-connect',
    protocolMapper: 'oidc-group-membership-mapper',
    config: { 'claim.name': 'groups', 'full.path': 'false', 'id.token.claim': 'true' },
  };
  callback = await startCallback();
  keycloak = await startKeycloak({
    realm: 'acme',
    enabled: true,
    groups: [{ name: 'staff' }],
    users: [user('ada', { groups: ['staff'] }), user('ben', { emailVerified: false })],
    clients: [
      {
        clientId: client.clientId,
        secret: client.clientSecret,
        redirectUris: [redirectUri],
        protocolMappers: [groups],
      },
    ],
  });
  const input = { ...client, issuer: keycloak.issuer, domains: ['example.com'] };
  await mutate(project, 'setSingleSignOn', { input });
});
afterAll(() => Promise.all([keycloak?.close(), callback?.close()]));

async function signIn(url: string, username: string) {
  const page = await open(url);
  await page.getByRole('link', { name: 'Continue with single sign-on' }).click();
  await page.locator('#username').fill(username);
  await page.locator('#password').fill(password);
  await button(page, 'Sign In').click();
  return page;
}

test('a new member signs an MCP client in through Keycloak, whose groups decide', async () => {
  const { client, whoami } = await signInOfficially(
    serverUrl(project),
    callback.url,
    async (url) => {
      const page = await signIn(url, 'ada');
      await button(page, 'Allow').click();
      await page.waitForURL(`${callback.url}?*`);
      return page.url();
    },
  );
  expect(await whoami().finally(() => client.close())).toContain('You are ada@example.com');
  expect(await personOf(project, 'ada@')).toMatchObject({ signInMethod: 'sso', groups: ['staff'] });
});

test('an address that Keycloak has not verified gets no account', async () => {
  const page = await signIn(`${project.stack.controlPlane.url}/o/${project.org}/`, 'ben');
  await sees(page, /has not verified your e-mail address/);
  expect(await personOf(project, 'ben@')).toBeUndefined();
});
