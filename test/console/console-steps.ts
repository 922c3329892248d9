import type { Locator, Page } from 'playwright-core';
import { inspect, useBrowser } from '../browser/browser.ts';
import { button, follow } from '../browser/chat-steps.ts';
import { createProject, type Files } from '../harness/index.ts';

export { button, connectorFile, modelFile, sees } from '../browser/chat-steps.ts';

export const password = 'correct horse battery';

export const field = (within: Page | Locator, label: string) =>
  within.getByLabel(label, { exact: true });
export const row = (page: Page, text: string | RegExp) =>
  page.getByRole('row').filter({ hasText: text });
export const dialog = (page: Page) => page.getByRole('dialog');
export const go = (page: Page, name: string) =>
  follow(
    page.getByRole('navigation', { name: 'Main' }).getByRole('link', { name, exact: true }),
    '.console',
  );

export async function tab(page: Page, name: string) {
  await page.getByRole('tab', { name, exact: true }).click();
  await page.getByRole('tab', { name, exact: true, selected: true }).waitFor();
}

export async function closeDialog(page: Page) {
  await button(dialog(page), 'Close').click();
  await dialog(page).waitFor({ state: 'detached' });
}

/** By keys, since a redraw of the editor puts back its own selection in place of a script's. */
async function retype(editor: Locator, text: string) {
  await editor.press('ControlOrMeta+a');
  await editor.page().keyboard.insertText(text);
}

export async function fill(within: Page | Locator, values: Record<string, string>) {
  for (const [label, value] of Object.entries(values)) {
    const control = field(within, label);
    const isEditor = await control.getAttribute('contenteditable');
    await (isEditor ? retype(control, value) : control.fill(value));
  }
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

export function useConsole() {
  const open = useBrowser();

  /** A new organisation, with a page of the console open for an admin of it. */
  async function asAdmin(path: string, files: Files = {}) {
    const project = await createProject(files);
    const admin = await project.member('ada@example.com', { name: 'Ada Okafor', orgAdmin: true });
    return { project, admin, page: await open(`${admin.cookie.url}/console${path}`, admin.cookie) };
  }

  return { open, asAdmin };
}
