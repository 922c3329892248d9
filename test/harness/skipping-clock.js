// With `node --import`, each SIGUSR2 moves this process's date two minutes on. Timers are untouched.
const RealDate = Date;
let skippedMs = 0;
const now = () => RealDate.now() + skippedMs;

process.on('SIGUSR2', () => (skippedMs += 120_000));
globalThis.Date = new Proxy(RealDate, {
  construct: (_, args, target) => Reflect.construct(RealDate, args.length ? args : [now()], target),
  get: (_, key) => (key === 'now' ? now : RealDate[key]),
});
