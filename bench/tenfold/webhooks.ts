import assert from 'node:assert/strict';
import { eventually } from '../../test/harness/index.ts';
import { flow } from '../../test/runtime/support.ts';
import { asRuntime, callRecord } from '../../test/store/as-runtime.ts';
import { startReceiver } from '../../test/webhooks/receiver.ts';
import { createTenant } from '../gangway.ts';
import { repeat } from '../measure.ts';
import type { Feature } from './feature.ts';

const recordsPerEvent = 100;

export const webhooks: Feature = {
  unit: 'events for a webhook',
  usualSize: ({ organisations }) => organisations / 2,
  async time({ gangway, cleanup, counted }, events) {
    const failing = flow('failing', [{ id: 'find', tool: '/mcp/records/none' }]);
    const { project, users } = await createTenant(gangway, 1, {}, failing);
    const user = users[0]!;
    const receiver = await startReceiver();
    cleanup.defer(async () => void (await receiver.close()));
    const come = { records: 0, failures: 0 };
    receiver.state.answer = ({ type, data }: { type: string; data?: { records: object[] } }) => {
      if (type === 'run.failed') come.failures++;
      else come.records += data!.records.length;
      return 204;
    };
    const until = (what: keyof typeof come, expected: number): Promise<void> =>
      eventually(() => assert(come[what] >= expected, `${come[what]} of ${expected} came.`), {
        timeoutMs: 300_000,
        intervalMs: 50,
      });

    await receiver.subscribe(project, { events: ['audit.records', 'run.failed'] });
    await counted(`${recordsPerEvent} audit records for each, until all have come`, 1, async () => {
      await repeat(events, 2, () => {
        const records = Array.from({ length: recordsPerEvent }, () => callRecord(project, user));
        return asRuntime(project).call('audit.write', { records, counts: [] });
      });
      await until('records', events * recordsPerEvent);
    });
    await counted('a failed run for each, until all have come', 1, async () => {
      await repeat(events, 4, async () => {
        await user.request('POST', '/v1/flows/failing/runs?wait=10', { input: {} });
      });
      await until('failures', events);
    });
  },
};
