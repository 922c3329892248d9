import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { root } from '../../harness/index.ts';
import { withDirectory } from '../../people/directory.ts';
import { tester } from './party.ts';

test('scim2-tester finds no fault', async () => {
  const { url, token } = await withDirectory();
  const script = join(root, 'test/interop/scim2-tester/check.py');
  const { stdout } = await promisify(execFile)(tester.path('bin/python'), [script, url], {
    env: { SCIM_TOKEN: token },
  });
  const results = JSON.parse(stdout);
  const counts = Map.groupBy(results, ({ status }) => status);
  console.info([...counts].map(([status, all]) => `${all.length} ${status}`).join(', '));
  const fine = ['SUCCESS', 'COMPLIANT', 'ACCEPTABLE', 'SKIPPED'];
  expect(results.filter(({ status }) => !fine.includes(status))).toEqual([]);
  expect(counts.get('SUCCESS')!.length).toBeGreaterThan(50);
});
