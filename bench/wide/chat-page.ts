import type { Request } from 'playwright-core';
import { launchBrowser, openPage } from '../../test/browser/browser.ts';
import { ask, button, sees } from '../../test/browser/chat-steps.ts';
import { createTenant, startGangway } from '../gangway.ts';
import { type Benchmark, printFigure } from '../report.ts';
import { wallMs } from '../timing.ts';
import { answer, longPrompt } from '../upstream/workload.ts';

const watchFrames = `{
  window.gaps = [];
  let last = performance.now();
  const frame = (now) => { gaps.push(now - last); last = now; requestAnimationFrame(frame); };
  requestAnimationFrame(frame);
}`;

/** What the chat page downloads, and how it keeps up with a long answer. It needs Chromium. */
export const chatPageBenchmark: Benchmark = async (_pace, cleanup) => {
  const { project } = await createTenant(await startGangway(cleanup), 1);
  const { cookie } = await project.member('ada@example.com');
  const browser = cleanup.use(await launchBrowser());
  const page = await openPage(browser, { baseURL: cookie.url });
  await page.context().addCookies([cookie]);
  const downloads: ReturnType<Request['sizes']>[] = [];
  page.on('requestfinished', (request) => {
    if (request.resourceType() !== 'fetch') downloads.push(request.sizes());
  });

  console.log('\nThe chat page');
  const shown = await wallMs(() =>
    page.goto('/').then(() => page.getByRole('textbox', { name: 'Message' }).waitFor()),
  );
  printFigure('until it takes a message, with an empty cache', [shown], ' ms');
  const bytes = (await Promise.all(downloads)).reduce(
    (sum, sizes) => sum + sizes.responseBodySize,
    0,
  );
  printFigure('downloaded by then', [bytes / 1000], ' KB');

  const session = await page.context().newCDPSession(page);
  await session.send('Performance.enable');
  await page.evaluate(watchFrames);
  const lastWords = answer(longPrompt).at(-1)!.slice(2).trim();
  const streamed = await wallMs(async () => {
    await ask(page, longPrompt);
    await button(page, 'Stop').waitFor();
    // Playwright's own waiting would search the whole page on every change.
    await page.waitForFunction((words) => document.body.textContent.includes(words), lastWords, {
      polling: 250,
      timeout: 120_000,
    });
  });
  const { metrics } = await session.send('Performance.getMetrics');
  const busy = metrics.find(({ name }) => name === 'TaskDuration')!.value * 1000;
  const gaps = (await page.evaluate<number[]>('gaps')).sort((a, b) => a - b);
  printFigure(
    `an answer of ${answer(longPrompt).join('').length} characters, until it is whole`,
    [streamed],
    ' ms',
  );
  printFigure('main thread busy meanwhile', [busy], ' ms');
  printFigure('time between frames', gaps.slice(1), ' ms');
  printFigure(
    'opening it again',
    [await wallMs(() => page.reload().then(() => sees(page, lastWords)))],
    ' ms',
  );
  if (page.problems.length) throw new Error(`The page failed: ${page.problems.join('\n')}`);
  return [];
};
