/** Loaded into a server with `--import` and `--expose-gc`. It logs what a full collection leaves. */
const everyMs = Number(new URL(import.meta.url).searchParams.get('everyMs'));

setInterval(() => {
  globalThis.gc!();
  const { heapUsed, external } = process.memoryUsage();
  console.error(JSON.stringify({ liveBytes: heapUsed + external }));
}, everyMs).unref();
