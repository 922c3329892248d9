import { ServerClient } from '#client';
import { listen } from '../../examples/loopback.ts';
import { during, files } from '../credentials/fixture.ts';
import { startMockProvider } from '../credentials/mock-provider.ts';
import { createProject } from '../harness/index.ts';
import { inspect, useBrowser } from './browser.ts';
import { button, sees } from './chat-steps.ts';

const open = useBrowser();

/** A host whose page at `/done` confirms for Ann. */
async function setUp() {
  const mock = await during(startMockProvider());
  const site = await during(
    listen(async (request, response) => {
      const code = new URL(request.url!, site.origin).searchParams.get('gangway_code');
      response.end(code ? `Connected ${(await ann.confirmLink(code)).connector}` : 'Welcome back');
    }),
  );
  const { stack, org, slug, serviceToken } = await createProject({
    ...files(
      mock.url,
      'auth: oauth\ndisplay_name: "<i>Notes</i>"\nsecurity: {access: true, ask: [{if: true, names: ["*"]}]}',
    ),
    'gangway.yaml': `display_name: Support assistant\nembed_origins: ["${site.origin}"]`,
  });
  const gangway = new ServerClient({
    url: stack.controlPlane.url,
    org,
    project: slug,
    serviceToken,
  });
  const attributes = { name: 'Ann <b>Lee</b>', email: 'ann@example.com' };
  const ann = gangway.asUser({ external_user_id: 'ann', attributes });
  return { ann, return_url: `${site.origin}/done?from=slack` };
}

test('a user connects with a code, and approves, at pages that show text as text', async () => {
  const { ann } = await setUp();
  const link = await ann.createLink({ connector: 'app' });
  const page = await open(link.url);
  await sees(page, 'Connect <i>Notes</i>');
  await sees(page, 'Ann <b>Lee</b> (ann@example.com)');
  await inspect(page, 'link-connect');
  await button(page, 'Continue').click();
  await sees(page, 'One more step');
  await page.reload();
  await inspect(page, 'link-code');
  await ann.confirmLink(await page.locator('.code').innerText());

  const call = () => ann.invoke('/mcp/app/whoami', { note: '<img src=x> \u202e', amount: 120 });
  const card_id = (await call().catch((error) => error)).details.cardId;
  await page.goto((await ann.createLink({ card_id })).url);
  await sees(page, '"<img src=x> \\u202e"');
  await inspect(page, 'link-approval');
  await button(page, 'Approve').click();
  await sees(page, 'Approved');
  expect((await call()).isError).toBe(false);

  await page.goto(link.url);
  await sees(page, 'This link was used or has expired');
  await inspect(page, 'link-spent');
});

test("with a return URL, links end at the host's page", async () => {
  const { ann, return_url } = await setUp();
  const page = await open((await ann.createLink({ connector: 'app', return_url })).url);
  await button(page, 'Continue').click();
  await sees(page, 'Connected app');
  expect(page.url()).toContain(`${return_url}&gangway_code=`);

  const card_id = (await ann.invoke('/mcp/app/whoami').catch((error) => error)).details.cardId;
  await page.goto((await ann.createLink({ card_id, return_url })).url);
  await button(page, 'Decline').click();
  await sees(page, 'Welcome back');
  expect((await ann.card(card_id)).state).toBe('declined');
});
