import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { screenshot, useBrowser } from '../../browser/browser.ts';
import { button, popupFrom, sees, signInToTracker } from '../../browser/chat-steps.ts';
import { runExample } from '../../browser/example-process.ts';
import { closing } from '../../chat/scene.ts';
import { startLlama } from './party.ts';
import { startSteering } from './steering.ts';

const data = mkdtempSync(join(tmpdir(), 'gangway-'));
const open = useBrowser();

afterAll(() => rmSync(data, { recursive: true, force: true }));

test("a real model goes through the README's story: Connect, the call as that user, the answer", async () => {
  const llama = closing(await startLlama(8192));
  const tools = ['connect_tracker', 'tracker__search_issues'];
  const model = closing(await startSteering(llama.url, tools, 'Your open issues are:\n'));
  const args = ['--data', data, '--port', '0', '--model-url', model.url, '--model', 'SmolLM2'];
  const quickstart = await runExample('start.ts', args, /http\S+sign-in\S+/);
  closing({ close: quickstart.stop });
  const page = await open(quickstart.url);
  page.setDefaultTimeout(240_000);

  await sees(page, 'Model: SmolLM2');
  await button(page, 'What are my open issues?').click();
  const card = page.getByRole('group', { name: 'Connect Tracker' });
  await signInToTracker(await popupFrom(page, button(card, 'Connect')), 'Ada Okafor');
  await sees(page, 'Connected to Tracker');
  await button(page, 'Copy answer').waitFor();
  await screenshot(page, 'interop-llama-cpp');

  await page.getByText('search_issues').click();
  const result = await page.getByRole('figure', { name: /^Result/ }).textContent();
  expect(result).toContain('ada@example.com');
  const answer = page.getByRole('article').last();
  expect(await answer.getByRole('alert').allTextContents()).toEqual([]);
  // The model can know this title from the result alone.
  expect(await answer.locator('.markdown').textContent()).toContain('Rotate the signing keys');
});
