import type { OwnStack, ServerProcess } from '../../test/harness/index.ts';

/** The variables under which servers log their stalls. */
export const stallMeter = { NODE_OPTIONS: `--import ${import.meta.resolve('./stall-meter.ts')}` };

/** Each reading gives the runtime's and the control plane's longest stall since the last. */
export function stallReader({ runtime, controlPlane }: OwnStack): () => number[] {
  const offsets = new Map<ServerProcess, number>();
  return () =>
    [runtime, controlPlane].map((server) => {
      const log = server.logs();
      const stalls = log.slice(offsets.get(server)).matchAll(/"stallMs":(\d+)/g);
      offsets.set(server, log.length);
      return Math.max(0, ...stalls.map(([, ms]) => Number(ms)));
    });
}
