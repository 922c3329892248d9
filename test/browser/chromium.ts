import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from 'playwright-core';

export function findChromium(): string | undefined {
  const onPath = ['chromium', 'chromium-browser', 'google-chrome'].flatMap((name) =>
    process.env.PATH!.split(delimiter).map((folder) => join(folder, name)),
  );
  const onMac = '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome';
  return [...onPath, onMac, chromium.executablePath()].find((file) => existsSync(file));
}

/** Installs Chromium if there is none: Debian's for root, else Playwright's into the user's cache. */
export function provideChromium(): boolean {
  if (findChromium()) return true;
  console.error('Installing Chromium for the browser tests.');
  const command =
    process.getuid?.() === 0 && existsSync('/etc/debian_version')
      ? 'apt-get update -qq && apt-get install -y -qq --no-install-recommends chromium'
      : 'node node_modules/playwright-core/cli.js install --no-shell chromium';
  spawnSync(command, {
    shell: true,
    stdio: ['ignore', 2, 2],
    env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' },
  });
  return findChromium() !== undefined;
}
