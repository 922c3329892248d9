import { setTimeout as sleep } from 'node:timers/promises';
import { generateMasterKey } from '#crypto';
import { eventually, onPostgres, type OwnStack, startStack } from '../harness/index.ts';
import { startTracker } from '../servers/tracker.ts';
import { connect } from './connect.ts';
import {
  as,
  askLease,
  disconnect,
  during,
  grantOf,
  reportRefusal,
  setUp,
  whoami,
} from './fixture.ts';
import { startMockProvider } from './mock-provider.ts';

// PGlite runs one transaction at a time, and so hides the races that these tests are about.
(onPostgres ? describe : describe.skip)('two control planes and two runtimes', () => {
  let stack: OwnStack;
  beforeAll(async () => {
    stack = await startStack({ controlPlanes: 2, runtimes: 2 });
  }, 120_000);
  afterAll(() => stack.stop());

  const second = () => ({ ...stack, controlPlane: stack.controlPlanes[1] });
  const refreshesOf = (tracker) =>
    tracker.tokenRequests.filter(({ grantType }) => grantType === 'refresh_token');

  async function connectedAt(provider) {
    const { ann } = await setUp(provider, undefined, { stack });
    await connect(ann, 'app', as(provider, 'ann@example.com'));
    for (const runtime of stack.runtimes) await whoami(ann, { runtime });
    return ann;
  }

  /** Expires the access token, then makes 200 calls at once. Gives what they answered. */
  async function stampede(tracker, ann) {
    tracker.expireAccessTokens();
    const calls = Array.from({ length: 200 }, (_, n) =>
      ann.invoke('/mcp/app/whoami', {}, { runtime: stack.runtimes[n % 2] }),
    );
    return [
      ...new Set(
        (await Promise.all(calls)).map(
          ({ body }) => body.content?.[0].text ?? JSON.stringify(body),
        ),
      ),
    ];
  }

  test('200 calls at each of 20 expiries make exactly one refresh for each', async () => {
    const tracker = await during(startTracker({ accessTokenSeconds: 3600 }));
    const ann = await connectedAt(tracker);
    for (let expiry = 1; expiry <= 20; expiry++) {
      expect(await stampede(tracker, ann)).toEqual(['ann@example.com']);
      expect(refreshesOf(tracker).map(({ status }) => status)).toEqual(Array(expiry).fill(200));
    }
    expect((await grantOf(ann)).state).toBe('connected');
  }, 240_000);

  // The 20 expiries would take over three minutes, so the suite runs one unless asked for more.
  const slowExpiries = Number(process.env.GANGWAY_TEST_SLOW_EXPIRIES ?? 1);

  test(
    'the same holds when the token endpoint takes 10 s',
    async () => {
      const tracker = await during(startTracker({ accessTokenSeconds: 3600 }));
      const ann = await connectedAt(tracker);
      tracker.tokenDelayMs = 10_000;
      for (let expiry = 1; expiry <= slowExpiries; expiry++) {
        expect(await stampede(tracker, ann)).toEqual(['ann@example.com']);
        expect(refreshesOf(tracker).map(({ status }) => status)).toEqual(Array(expiry).fill(200));
      }
      tracker.tokenDelayMs = 0;
      expect(await reportRefusal(ann, stack)).toHaveProperty('lease');
    },
    60_000 + slowExpiries * 30_000,
  );

  test('short-lived tokens are refreshed in the background, each by one control plane', async () => {
    const tracker = await during(startTracker({ accessTokenSeconds: 1 }));
    const { ann } = await setUp(tracker, undefined, { stack });
    await connect(ann, 'app', as(tracker, 'ann@example.com'));
    await eventually(async () => {
      await Promise.all([askLease(ann, undefined, stack), askLease(ann, undefined, second())]);
      expect(refreshesOf(tracker).length).toBeGreaterThanOrEqual(4);
    });
    expect(refreshesOf(tracker).filter(({ status }) => status !== 200)).toEqual([]);
    await disconnect(ann);
  });

  test('a control plane that is stopped mid-refresh saves the result first', async () => {
    const tracker = await during(startTracker({ accessTokenSeconds: 3600 }));
    const ann = await connectedAt(tracker);
    tracker.tokenDelayMs = 1000;
    await stack.sql('UPDATE grants SET refresh_at = now() WHERE user_id = $1', [ann.id]);
    await askLease(ann, undefined, second());
    await eventually(() => expect(refreshesOf(tracker)).toHaveLength(1));
    await stack.controlPlanes[1].kill('SIGTERM');
    tracker.tokenDelayMs = 0;
    expect(await reportRefusal(ann, stack)).toHaveProperty('lease');
    await stack.controlPlanes[1].start();
  }, 120_000);

  test('one that is restarted with a new master key writes nothing that the other cannot read', async () => {
    const ann = await connectedAt(await during(startMockProvider()));
    await stack.controlPlanes[1].kill('SIGTERM');
    const GANGWAY_MASTER_KEY = `${generateMasterKey()},${stack.env.GANGWAY_MASTER_KEY}`;
    await stack.controlPlanes[1].start({ GANGWAY_MASTER_KEY });
    const { lease } = await reportRefusal(ann, second());
    expect((await askLease(ann, undefined, stack)).lease.headers).toEqual(lease.headers);
  }, 120_000);

  describe('one that cannot store new tokens until its claim has lapsed', () => {
    /** Has the second control plane refresh, and stalls it. Gives the way to let it go on. */
    async function stalledRefresh(ann, refreshed: () => unknown[]) {
      await stack.sql(`ALTER TABLE grants ADD CONSTRAINT cut_off CHECK (
        user_id <> '${ann.id}' OR version = 0 OR tokens IS NULL) NOT VALID`);
      const report = reportRefusal(ann, second());
      await eventually(() => expect(refreshed()).toHaveLength(1));
      await stack.sql(`UPDATE claims SET expires_at = now() WHERE key LIKE 'refresh:%'`);
      return async () => {
        await stack.sql('ALTER TABLE grants DROP CONSTRAINT cut_off');
        return report;
      };
    }

    test('is waited for while the access token works, since reuse would revoke the grant', async () => {
      const tracker = await during(startTracker({ accessTokenSeconds: 3600 }));
      const ann = await connectedAt(tracker);
      const goOn = await stalledRefresh(ann, () => refreshesOf(tracker));
      await stack.sql('UPDATE grants SET refresh_at = now() WHERE user_id = $1', [ann.id]);
      expect(await askLease(ann, undefined, stack)).toHaveProperty('lease');
      // Longer than a node that takes over would wait.
      await sleep(3000);
      expect(await goOn()).toHaveProperty('lease');
      expect(refreshesOf(tracker).map(({ status }) => status)).toEqual([200]);
    });

    test('restores the grant that the other has ended, and revokes nothing', async () => {
      const mock = await during(startMockProvider());
      const ann = await connectedAt(mock);
      const goOn = await stalledRefresh(ann, mock.refreshes);
      expect(await reportRefusal(ann, stack)).toHaveProperty('authorizationRequired');
      expect(await goOn()).toHaveProperty('lease');
      expect(await reportRefusal(ann, stack)).toHaveProperty('lease');
      expect(mock.sentTo('/revoke')).toEqual([]);
    });
  });

  test('one that is killed mid-refresh leaves a working grant, or a clean Connect card', async () => {
    const [mock, tracker] = [
      await during(startMockProvider()),
      await during(startTracker({ accessTokenSeconds: 3600 })),
    ];
    const [unspent, spent] = [await connectedAt(mock), await connectedAt(tracker)];
    mock.quirks['/token'] = () => new Promise(() => {});
    tracker.tokenDelayMs = 15_000;
    const cutOff = Promise.allSettled(
      [unspent, spent].map((user) => reportRefusal(user, second())),
    );
    await eventually(() =>
      expect([mock.refreshes().length, refreshesOf(tracker).length]).toEqual([1, 1]),
    );
    await stack.controlPlanes[1].kill('SIGKILL');
    await cutOff;

    mock.quirks = {};
    tracker.tokenDelayMs = 0;
    // Stands for the minute after which the dead node's claims lapse.
    await stack.sql(`UPDATE claims SET expires_at = now() WHERE key LIKE 'refresh:%'`);
    expect(await reportRefusal(unspent, stack)).toHaveProperty('lease');
    tracker.expireAccessTokens();
    expect((await spent.invoke('/mcp/app/whoami')).body.error.code).toBe('authorization_required');
    await connect(spent, 'app', as(tracker, 'ann@example.com'));
    expect(await whoami(spent)).toBe('ann@example.com');
  }, 120_000);
});
