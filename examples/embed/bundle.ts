import { build, type Rolldown } from 'vite';

/** Stands in for the product's own build. */
export async function bundle(entry: string): Promise<string> {
  const result = await build({
    configFile: false,
    logLevel: 'error',
    mode: 'production',
    build: { write: false, rolldownOptions: { input: entry } },
  });
  return (result as Rolldown.RolldownOutput).output[0].code;
}
