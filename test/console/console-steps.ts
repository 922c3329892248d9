import type { Browser, Locator, Page } from 'playwright-core';
import { inspect, launchBrowser, openPage, type TestPage } from '../browser/browser.ts';
import { button } from '../browser/chat-steps.ts';
import { createProject, type Files } from '../harness/index.ts';

export { button, connectorFile, modelFile, sees } from '../browser/chat-steps.ts';

export const password = 'correct horse battery';

export const field = (within: Page | Locator, label: string) =>
  within.getByLabel(label, { exact: true });
export const row = (page: Page, text: string | RegExp) =>
  page.getByRole('row').filter({ hasText: text });
export const dialog = (page: Page) => page.getByRole('dialog');
export const tab = (page: Page, name: string) =>
  page.getByRole('tab', { name, exact: true }).click();
export const go = (page: Page, name: string) =>
  page.getByRole('navigation', { name: 'Main' }).getByRole('link', { name, exact: true }).click();

export async function fill(within: Page | Locator, values: Record<string, string>) {
  for (const [label, value] of Object.entries(values)) await field(within, label).fill(value);
}

/** Fills in the open dialog and submits it. */
export async function submit(page: Page, label: string, values: Record<string, string> = {}) {
  await fill(dialog(page), values);
  const control = button(dialog(page), label);
  await control.click();
  await control.waitFor({ state: 'detached' });
}

export async function choose(page: Page, menu: string, item: string) {
  await button(page, menu).click();
  await page.getByRole('menuitem', { name: item, exact: true }).click();
}

/** Takes the link or token that is shown once. */
export async function revealed(page: Page, label: string) {
  const value = await field(dialog(page), label).inputValue();
  await submit(page, 'Done');
  return value;
}

/** Screenshots and axe, once nothing is loading. */
export async function look(page: Page, name: string) {
  await page.getByRole('heading', { level: 1, includeHidden: true }).waitFor();
  await page.waitForFunction(() => !document.querySelector('.loading, [aria-busy=true]'));
  await inspect(page, `console-${name}`);
}

/** One browser for a file's tests. No page that they open may throw. */
export function useBrowser() {
  let browser: Browser;
  let pages: TestPage[] = [];
  beforeAll(async () => (browser = await launchBrowser()));
  afterAll(() => browser?.close());
  afterEach(async () => {
    const problems = pages.flatMap((page) => page.problems);
    await Promise.all(pages.map((page) => page.context().close()));
    pages = [];
    expect(problems).toEqual([]);
  });

  async function open(url: string, cookie?: { name: string; value: string; url: string }) {
    const page = await openPage(browser, {
      baseURL: new URL(url).origin,
      permissions: ['clipboard-read', 'clipboard-write'],
    });
    pages.push(page);
    if (cookie) await page.context().addCookies([cookie]);
    await page.goto(url);
    return page;
  }

  /** A new organisation, with a page of the console open for an admin of it. */
  async function asAdmin(path: string, files: Files = {}) {
    const project = await createProject(files);
    const admin = await project.member('ada@example.com', { name: 'Ada Okafor', orgAdmin: true });
    return { project, admin, page: await open(`${admin.cookie.url}/console${path}`, admin.cookie) };
  }

  return { open, asAdmin };
}
