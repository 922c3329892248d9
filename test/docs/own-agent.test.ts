import { example, filed, nodeProgram, runAsHost } from './guide.ts';

// The examples that need Python or an agent framework are run in test/interop.
test("the guide's TypeScript makes a call as a user, who connects and approves", async () => {
  const run = await runAsHost(nodeProgram, example('ts', 'new ServerClient', 'ann.invoke'));
  expect(run).toMatchObject({ ...filed, output: expect.stringContaining('Refund failed') });
});
