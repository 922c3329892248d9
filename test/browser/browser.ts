import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { chromium, type Browser, type BrowserContextOptions, type Page } from 'playwright-core';
import { eventually } from '../harness/index.ts';
import { findChromium } from './chromium.ts';

const screenshots = join(import.meta.dirname, '../../test-results');
const wide = { width: 1280, height: 800 };
const narrow = { width: 390, height: 760 };

const disabledFeatures = [
  // Every new window would render these unseen, for about a second of CPU.
  'WebUIOmniboxPopup',
  'WebUIOmniboxAimPopup',
  // The flag replaces Playwright's own, so these repeat what it needs to drive a page.
  'AvoidUnnecessaryBeforeUnloadCheckSync',
  'AvoidCorsURLLoaderRestartOnRedirect',
  'DestroyProfileOnBrowserClose',
  'HttpsUpgrades',
  'HttpsFirstBalancedModeAutoEnable',
  'PaintHolding',
  'ThirdPartyStoragePartitioning',
];

/** Third-party cookies are blocked. `localhost` and `127.0.0.1` are two sites; no other name resolves. */
export function launchBrowser(): Promise<Browser> {
  return chromium.launch({
    executablePath: findChromium(),
    args: [
      '--disable-background-networking',
      '--no-proxy-server',
      '--host-resolver-rules=MAP localhost 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
      '--test-third-party-cookie-phaseout',
      `--disable-features=${disabledFeatures.join()}`,
    ],
  });
}

export type TestPage = Page & {
  /** Uncaught errors and CSP violations, in this page and its popups. */
  problems: string[];
};

/** Opens a URL in a profile of its own. */
export type Open = (
  url: string,
  cookie?: { name: string; value: string; url: string },
  options?: BrowserContextOptions,
) => Promise<TestPage>;

/**
 * One browser for a file's tests. No page may end a test with a problem. A page is closed after the
 * test that opened it; one from `beforeAll` stays.
 */
export function useBrowser(): Open {
  let browser: Browser;
  let lasting: number;
  const pages: TestPage[] = [];
  beforeAll(async () => (browser = await launchBrowser()));
  afterAll(() => browser?.close());
  beforeEach(() => void (lasting = pages.length));
  afterEach(async () => {
    const problems = pages.flatMap((page) => page.problems.splice(0));
    await Promise.all(pages.splice(lasting).map((page) => page.context().close()));
    expect(problems).toEqual([]);
  });

  return async (url, cookie, options) => {
    const page = await openPage(browser, { baseURL: url, ...options });
    pages.push(page);
    if (cookie) await page.context().addCookies([cookie]);
    await page.goto(url);
    return page;
  };
}

export async function openPage(
  browser: Browser,
  options: BrowserContextOptions,
): Promise<TestPage> {
  const context = await browser.newContext({
    ...options,
    viewport: wide,
    reducedMotion: 'reduce',
    permissions: ['clipboard-read', 'clipboard-write'],
  });
  context.setDefaultTimeout(30_000);
  const problems: string[] = [];
  context.on('weberror', (error) => problems.push(error.error().message));
  context.on('console', (message) => {
    if (message.text().includes('Content Security Policy')) problems.push(message.text());
  });
  return Object.assign(await context.newPage(), { problems });
}

/** Saves test-results/NAME.png. */
export async function screenshot(page: Page, name: string): Promise<void> {
  await page.screenshot({ path: join(screenshots, `${name}.png`) });
}

/** The serious and critical findings of axe, one line each. */
async function accessibilityIssues(page: Page): Promise<string[]> {
  const source = readFileSync(
    createRequire(import.meta.url).resolve('axe-core/axe.min.js'),
    'utf8',
  );
  await page.evaluate(`if (!window.axe) { ${source} }`);
  return page.evaluate(`axe.run({ resultTypes: ['violations'], preload: false, iframes: false }).then(({ violations }) => violations
    .filter(({ impact }) => impact === 'serious' || impact === 'critical')
    .flatMap(({ id, nodes }) => nodes.map((node) => id + ': ' + node.target + ': ' + node.failureSummary)))`);
}

/** A list that is being read again is dimmed for that while, so only findings that last count. */
export function expectAccessible(page: Page): Promise<void> {
  return eventually(async () => expect(await accessibilityIssues(page)).toEqual([]));
}

export function expectCopied(page: Page, text: string): Promise<void> {
  return eventually(async () =>
    expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(text),
  );
}

/**
 * Saves the page wide in light and narrow in dark, and expects of each that axe finds nothing
 * serious and that the page does not scroll sideways.
 */
export async function inspect(page: Page, name: string): Promise<void> {
  for (const [suffix, size, colorScheme] of [
    ['narrow-dark', narrow, 'dark'],
    ['wide-light', wide, 'light'],
  ] as const) {
    await page.setViewportSize(size);
    await page.emulateMedia({ colorScheme });
    await screenshot(page, `${name}-${suffix}`);
    await expectAccessible(page);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(
      size.width,
    );
  }
}
