import { listen, sendJson } from '../../examples/loopback.ts';
import { inspect, useBrowser } from './browser.ts';
import { ask, button, lastClick, modelFile, popupFrom, sees } from './chat-steps.ts';
import { eventually, succeeded } from '../harness/index.ts';
import { startModel } from '../servers/model.ts';
import { during, files, grantOf, setUp } from '../credentials/fixture.ts';
import { startMockProvider } from '../credentials/mock-provider.ts';

const open = useBrowser();

/** Makes the provider wait on a page of its own, with a link that approves. */
function askFirst(mock, headers = {}) {
  mock.quirks['/authorize'] = (_seen, usual) => ({
    headers: { 'content-type': 'text/html', ...headers },
    body: `<a href="${usual().headers.location}">Allow</a>`,
  });
}

/** A member who has pressed Connect. */
async function memberAtPopup(keys?: string) {
  const mock = await during(startMockProvider());
  const { project } = await setUp(mock, keys);
  const member = await project.member('mia@example.com', { name: 'Mia <b>Tan</b>' });
  const page = await open(`${member.cookie.url}/connections`, member.cookie);
  const popup = await popupFrom(page, button(page, 'Connect'));
  await button(popup, 'Continue').waitFor();
  return { mock, page, popup, user: await member.user() };
}

test('the popup says who connects what, as text, and closes when it is done', async () => {
  const { mock, popup, user } = await memberAtPopup('auth: oauth\ndisplay_name: "<i>Notes</i>"');
  for (const text of [
    'Connect <i>Notes</i>',
    'Mia <b>Tan</b> (mia@example.com)',
    new URL(mock.url).host,
  ]) {
    await sees(popup, text);
  }
  await inspect(popup, 'consent');
  await Promise.all([popup.waitForEvent('close'), lastClick(button(popup, 'Continue'))]);
  expect((await grantOf(user)).state).toBe('connected');
});

test('consent that is finished in another browser stores nothing', async () => {
  const { mock, page, popup, user } = await memberAtPopup();
  const other = await open(popup.url());
  await sees(other, 'cannot reach the page that opened it');

  askFirst(mock);
  await button(popup, 'Continue').click();
  await popup.getByRole('link', { name: 'Allow' }).waitFor();
  await other.goto(popup.url());
  await other.getByRole('link', { name: 'Allow' }).click();
  await sees(other, 'finished in another browser');
  await inspect(other, 'consent-failed');

  await sees(page, 'finished in another browser');
  expect([mock.sentTo('/token'), await grantOf(user)]).toEqual([[], undefined]);
});

test('from a cross-site frame, a popup that the provider cuts off still completes', async () => {
  const mock = await during(startMockProvider());
  askFirst(mock, { 'cross-origin-opener-policy': 'same-origin' });
  const model = await during(
    startModel(({ step, tool }) =>
      step === 0 ? { calls: [{ name: tool('connect_app') }] } : 'Done.',
    ),
  );
  const { project, ann } = await setUp(mock);
  const host = await during(
    listen(async (request, response) => {
      if (request.url === '/token') {
        return sendJson(
          response,
          200,
          succeeded(await project.requestToken({ external_user_id: 'ann' })),
        );
      }
      response.writeHead(200, { 'content-type': 'text/html' }).end(`<div style="height: 700px">
        <script src="${project.stack.controlPlane.url}/embed.js"
          data-org="${project.org}" data-project="main" data-token-url="/token"></script></div>`);
    }),
  );
  const hostUrl = `http://localhost:${host.port}`;
  await project.deploy({
    ...files(mock.url),
    'gangway.yaml': `embed_origins: ["${hostUrl}"]`,
    'models/default.yaml': modelFile(model.url),
  });

  const page = await open(hostUrl);
  const frame = page.frameLocator('iframe');
  await ask(frame, 'Hello');
  const popup = await popupFrom(page, button(frame, 'Connect'));
  await sees(popup, hostUrl);
  await button(popup, 'Continue').click();
  const allow = popup.getByRole('link', { name: 'Allow' });
  await allow.waitFor();
  expect(await popup.evaluate(() => opener)).toBeNull();
  await page.waitForResponse(/consent=/);
  await lastClick(allow);
  await sees(frame, 'Done.');
  await eventually(async () => expect((await grantOf(ann)).state).toBe('connected'));
});
