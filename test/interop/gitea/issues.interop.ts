import { setTimeout as sleep } from 'node:timers/promises';
import type { Page } from 'playwright-core';
import { screenshot, useBrowser } from '../../browser/browser.ts';
import {
  ask,
  button,
  lastClick,
  modelFile,
  newChat,
  popupFrom,
  sees,
} from '../../browser/chat-steps.ts';
import { closing } from '../../chat/scene.ts';
import { createProject, sharedStack } from '../../harness/index.ts';
import { startModel } from '../../servers/model.ts';
import { password, startGitea, tokenSeconds } from './party.ts';

const open = useBrowser();
const people = ['ada', 'ben'];

test('two people use Gitea as themselves, through its own Swagger document', async () => {
  const gitea = closing(await startGitea());
  await gitea.addPeople(...people);
  for (const name of people) {
    await gitea.as(name, 'POST', '/user/repos', { name: 'notes', private: true, auto_init: true });
  }
  await gitea.as('ada', 'POST', '/repos/ada/notes/contents/docs/plans/q1.md', {
    content: btoa('Ship it'),
  });
  const app = await gitea.as('ada', 'POST', '/user/applications/oauth2', {
    name: 'Gangway',
    confidential_client: true,
    redirect_uris: [`${sharedStack().env.GANGWAY_PUBLIC_URL}/connectors/oauth/callback`],
  });

  const model = closing(await startModel());
  const project = await createProject({
    'models/default.yaml': modelFile(model.url),
    'connectors/gitea.yaml': JSON.stringify({
      driver: 'openapi',
      display_name: 'Gitea',
      url: `${gitea.origin}/api/v1`,
      openapi: `${gitea.origin}/swagger.v1.json`,
      operations: ['issue', 'repoGetRawFile'],
      auth: 'oauth',
      oauth_client_id: app.client_id,
      oauth_client_secret: app.client_secret,
    }),
  });

  /** In a new chat the model makes one call, after a Connect card if it needs one. */
  async function begin(page: Page, operation: string, input: object) {
    const { promise, resolve } = Promise.withResolvers<string>();
    model.script = ({ tools, called, results, call }) => {
      if (called.length === 0 && tools.includes('connect_gitea')) {
        return { calls: [{ name: 'connect_gitea' }] };
      }
      if (called.every((name) => name === 'connect_gitea'))
        return { calls: [call(operation, input)] };
      resolve(results.at(-1)!);
      return 'That is done.';
    };
    await newChat(page);
    await ask(page, operation);
    return () => sees(page, 'That is done.').then(() => promise);
  }
  const use = async (page: Page, operation: string, input: object) =>
    (await begin(page, operation, input))();
  const notesOf = (owner: string) => ({ owner, repo: 'notes' });

  const pages: Record<string, Page> = {};
  for (const name of people) {
    const { cookie } = await project.member(`${name}@example.com`);
    const page = (pages[name] = await open(cookie.url, cookie));
    page.context().setDefaultTimeout(120_000);
    await page.waitForURL(/\/o\//);
    const result = await begin(page, 'issueCreateIssue', {
      ...notesOf(name),
      body: { title: `First of ${name}` },
    });
    const popup = await popupFrom(
      page,
      button(page.getByRole('group', { name: 'Connect Gitea' }), 'Connect'),
    );
    await button(popup, 'Continue').click();
    await popup.locator('#user_name').fill(name);
    await popup.locator('#password').fill(password);
    await button(popup, 'Sign In').click();
    await lastClick(button(popup, 'Authorize Application'));
    expect(await result()).toContain(`"login":"${name}"`);
  }

  await sleep((tokenSeconds + 2) * 1000);
  for (const name of people) {
    await use(pages[name], 'issueCreateIssue', {
      ...notesOf(name),
      body: { title: `Second of ${name}` },
    });
    const listed = await use(pages[name], 'issueSearchIssues', { state: 'open' });
    expect(listed.match(/(First|Second) of \w+/g)?.sort()).toEqual([
      `First of ${name}`,
      `Second of ${name}`,
    ]);
    const stored = await gitea.as(name, 'GET', `/repos/${name}/notes/issues`);
    expect(stored.map(({ user }) => user.login)).toEqual([name, name]);
  }
  // Two exchanges of a code, and at least one refresh for each person.
  expect(
    gitea.logs().match(/POST \/login\/oauth\/access_token .*200 OK/g).length,
  ).toBeGreaterThanOrEqual(4);

  const file = { ...notesOf('ada'), filepath: 'docs/plans/q1.md' };
  expect(await use(pages.ada, 'repoGetRawFile', file)).toContain('Ship it');
  expect(await use(pages.ben, 'repoGetRawFile', file)).toContain('HTTP 404');

  const issues = () => gitea.as('ada', 'GET', '/repos/ada/notes/issues');
  const deleted = await begin(pages.ada, 'issueDelete', { ...notesOf('ada'), index: 1 });
  await button(pages.ada, 'Approve').waitFor();
  await screenshot(pages.ada, 'interop-gitea');
  expect(await issues()).toHaveLength(2);
  await button(pages.ada, 'Approve').click();
  expect(await deleted()).toContain('HTTP 204');
  expect(await issues()).toHaveLength(1);
});
