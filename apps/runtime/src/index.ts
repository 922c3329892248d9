import { type RunningServer, type RuntimeSettings, startServer } from '#server';
import { addCors } from './callers/cors.ts';
import { RuntimeModule } from './runtime.module.ts';

export function startRuntime(settings: RuntimeSettings): Promise<RunningServer> {
  return startServer(RuntimeModule, settings, {
    name: 'runtime',
    port: settings.runtime_port,
    configure: (app) => addCors(app.getHttpAdapter().getInstance()),
  });
}
