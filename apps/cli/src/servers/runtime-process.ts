import { startRuntime } from '#runtime';
import type { RuntimeSettings } from '#server';
import { serveAsChild } from './child.ts';

serveAsChild<RuntimeSettings>(async (settings, shutdown) => {
  shutdown.add((await startRuntime(settings)).close);
});
