import { execFileSync } from 'node:child_process';
import { type Browser, launch } from 'puppeteer-core';
import { type Party, run } from '../programs.ts';

const command = 'firefox-esr';

/** It is Debian's package, which needs root to install. */
export const party: Party = { install: () => run(command, ['--version']) };

/** A stock Firefox, driven by WebDriver BiDi. What it asks of other hosts goes to `proxyPort`. */
export function launchFirefox(proxyPort: number): Promise<Browser> {
  return launch({
    browser: 'firefox',
    executablePath: execFileSync('which', [command], { encoding: 'utf8' }).trim(),
    defaultViewport: { width: 1280, height: 800 },
    extraPrefsFirefox: {
      'network.proxy.type': 1,
      'network.proxy.http': '127.0.0.1',
      'network.proxy.http_port': proxyPort,
      'network.proxy.ssl': '127.0.0.1',
      'network.proxy.ssl_port': proxyPort,
      'network.proxy.failover_direct': false,
      // As people have it: a frame's storage is kept apart for each site around it.
      'network.cookie.cookieBehavior': 5,
    },
  });
}
