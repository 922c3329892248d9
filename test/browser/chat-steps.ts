import type { Browser, FrameLocator, Locator, Page } from 'playwright-core';
import { createProject, type Files } from '../harness/index.ts';
import type { ScriptedRequest } from '../servers/model.ts';
import { openPage } from './browser.ts';

/** The page, or the frame that holds the chat. */
type Chat = Page | FrameLocator | Locator;

export const button = (within: Chat, name: string | RegExp) =>
  within.getByRole('button', { name, exact: true });

/** Waits until the text shows. */
export const sees = (within: Chat, text: string | RegExp) =>
  within.getByText(text).first().waitFor();

export async function ask(chat: Chat, text: string) {
  await chat.getByRole('textbox', { name: 'Message' }).fill(text);
  await button(chat, 'Send').click();
}

/** Clicks what opens the consent popup, and gives the popup. */
export async function popupFrom(page: Page, control: Locator) {
  const [popup] = await Promise.all([page.context().waitForEvent('page'), control.click()]);
  return popup;
}

/** Goes through Gangway's page and then the sample tracker's. */
export async function signInToTracker(popup: Page, account: string, decision = 'Allow') {
  await button(popup, 'Continue').click();
  await decideAtTracker(popup, account, decision);
}

export async function decideAtTracker(popup: Page, account: string, decision = 'Allow') {
  await popup.getByRole('radio', { name: account }).check();
  // The popup may close before the click is reported as done.
  await button(popup, decision)
    .click({ noWaitAfter: true })
    .catch((error) => {
      if (!popup.isClosed()) throw error;
    });
}

export const modelFile = (url: string) =>
  `type: model\nprovider: openai_compatible\nmodel: scripted\nbase_url: ${url}`;

export const connectorFile = (url: string, more = '') =>
  `type: connector\ndriver: mcp\nurl: ${url}\n${more}`;

/** A new project, with the chat open for a member of it. */
export async function memberChat(browser: Browser, files: Files) {
  const project = await createProject(files);
  const member = await project.member('ada@example.com', { name: 'Ada Okafor' });
  const page = await openPage(browser, { baseURL: member.cookie.url });
  await page.context().addCookies([member.cookie]);
  await page.goto('/');
  return { project, member, page };
}

/** A model that has the user connect the tracker, and then says who they are there. */
export function connectThenWhoami({ tools, tool, results, called }: ScriptedRequest) {
  if (results.at(-1)?.startsWith('Error:')) return 'I cannot tell.';
  if (called.includes('tracker__whoami')) return `You are ${results.at(-1)}`;
  return {
    calls: [{ name: tools.includes('connect_tracker') ? 'connect_tracker' : tool('whoami') }],
  };
}

export async function newChat(page: Page) {
  await page.getByRole('link', { name: 'New chat' }).click();
  await sees(page, 'What can I help with?');
}
