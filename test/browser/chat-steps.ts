import type { FrameLocator, Locator, Page } from 'playwright-core';
import { createProject, type Files } from '../harness/index.ts';
import type { ScriptedRequest } from '../servers/model.ts';
import type { Open } from './browser.ts';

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
  await lastClick(button(popup, decision));
}

/** Clicks what closes a popup, which may be gone before the click is reported as done. */
export async function lastClick(control: Locator) {
  await control.click({ noWaitAfter: true }).catch((error) => {
    if (!control.page().isClosed()) throw error;
  });
}

/**
 * Follows a link, and waits for an element of the page that was left to go. The router keeps that
 * page until the next is ready, and what is typed or opened there meanwhile is lost.
 */
export async function follow(link: Locator, leftBehind: string) {
  // Until the link is there, the page may still be on its way from a redirect.
  await link.waitFor();
  const left = await link.page().$(leftBehind);
  await link.click();
  await left?.waitForElementState('hidden');
}

export const modelFile = (url: string) =>
  `type: model\nprovider: openai_compatible\nmodel: scripted\nbase_url: ${url}`;

export const connectorFile = (url: string, more = '') =>
  `type: connector\ndriver: mcp\nurl: ${url}\n${more}`;

/** A new project, with the chat open for a member of it. */
export async function memberChat(open: Open, files: Files) {
  const project = await createProject(files);
  const member = await project.member('ada@example.com', { name: 'Ada Okafor' });
  const page = await open(member.cookie.url, member.cookie);
  // The page moves to its organisation's address, which would cut a test's own navigation short.
  await page.waitForURL(/\/o\//);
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
  await follow(page.getByRole('link', { name: 'New chat' }), 'textarea');
  await sees(page, 'What can I help with?');
}
