import { randomBytes } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import assert from 'node:assert/strict';
import { eventually, runGangway, type ServerProcess } from '../harness/index.ts';
import type { Cluster } from './cluster.ts';
import { createNoise, createQuiet, type NoiseUpstreams } from './noise.ts';
import type { Mood, Period, Upstreams } from './upstreams.ts';

export type FaultKind =
  | `${'kill' | 'freeze' | 'restart'} ${'control-plane' | 'runtime'}`
  | 'restart redis'
  | 'crash postgres'
  | 'silent failover'
  | 'rolling restart'
  | 'noisy organisation'
  | 'rotate keys'
  | 'upstream faults';

export interface Fault extends Period {
  kind: FaultKind;
}

/** Past the 15 s after which claims lapse. */
const freezeMs = 19_000;

export const scenarios = [
  'restarts',
  'upstreams',
  'nodes',
  'database',
  'failover',
  'keys',
  'noise',
] as const;
export type Scenario = (typeof scenarios)[number];

/** Does harm to a cluster, and keeps a record of when. */
export class Faults {
  readonly record: Fault[] = [];
  /** The status of each request that a quiet organisation made beside the noisy one. */
  readonly quiet: { act: string; status: number }[] = [];
  private readonly cluster: Cluster;
  private readonly upstreams: Upstreams;
  private readonly noiseUpstreams: NoiseUpstreams;

  constructor(cluster: Cluster, upstreams: Upstreams, noiseUpstreams: NoiseUpstreams) {
    this.cluster = cluster;
    this.upstreams = upstreams;
    this.noiseUpstreams = noiseUpstreams;
  }

  /** The short form has each kind of fault once. The long form has each for every node. */
  async inflict(chosen: readonly Scenario[], short: boolean): Promise<void> {
    const { controlPlanes, runtimes } = this.cluster.stack;
    const harms: Record<Scenario, () => Promise<unknown>> = {
      // First, so that no other fault can be why a run has failed.
      restarts: () => this.rollingRestart(),
      upstreams: () => this.upstreamFaults(),
      nodes: async () => {
        if (short) {
          await Promise.all([this.kill(runtimes[0]), this.restartRedis()]);
          await this.kill(controlPlanes[0]);
          return Promise.all([this.freeze(controlPlanes[1]), this.freeze(runtimes[1])]);
        }
        for (const node of [...runtimes, ...controlPlanes]) {
          await this.kill(node);
          await this.freeze(node);
          await this.restart(node);
          await sleep(4000);
        }
        return this.restartRedis();
      },
      database: async () => {
        await this.crashPostgres();
        if (!short) await Promise.all([this.crashPostgres(), this.kill(runtimes[0])]);
      },
      failover: () => this.failOver(),
      keys: () => this.rotateKeys(),
      noise: () => this.makeNoise(short ? 12_000 : 60_000),
    };
    await sleep(4000);
    for (const name of scenarios) if (chosen.includes(name)) await harms[name]();
  }

  private async during(kind: FaultKind, harm: () => Promise<unknown>): Promise<void> {
    const fault = { kind, from: Date.now(), to: Infinity };
    this.record.push(fault);
    await harm().catch((cause) => {
      throw new Error(`The cluster did not get over: ${kind}`, { cause });
    });
    fault.to = Date.now();
    console.log(`  ${kind} (${Math.round((fault.to - fault.from) / 1000)} s)`);
    await this.cluster.healthy();
    await sleep(1500);
  }

  private kill(node: ServerProcess) {
    return this.during(`kill ${node.role}`, () => node.kill('SIGKILL').then(() => node.start()));
  }

  private restart(node: ServerProcess, env?: Record<string, string>) {
    return this.during(`restart ${node.role}`, () =>
      node.kill('SIGTERM').then(() => node.start(env)),
    );
  }

  /** It lasts until the flows that it met have ended. */
  private rollingRestart() {
    const { controlPlanes, runtimes, sql } = this.cluster.stack;
    return this.during('rolling restart', async () => {
      for (const node of [...controlPlanes, ...runtimes]) {
        await node.kill('SIGTERM');
        await node.start();
        await this.cluster.healthy();
        // The proxy's next check must have found it, before its twin goes.
        await sleep(1000);
      }
      const open = `SELECT id FROM runs WHERE kind = 'flow' AND status = 'running' AND created_at < $1`;
      const restarted = new Date();
      await eventually(async () => assert.deepEqual(await sql(open, [restarted]), []), {
        timeoutMs: 60_000,
        intervalMs: 500,
      });
    });
  }

  /** It lasts until every node is ready again. */
  private failOver() {
    return this.during('silent failover', async () => {
      this.cluster.silenceDatabase();
      // A node is taken for ready until it has missed the database for 5 s.
      await sleep(6000);
      await this.cluster.healthy();
    });
  }

  private async makeNoise(ms: number) {
    const { stack } = this.cluster;
    const sample = await createQuiet(stack, this.noiseUpstreams);
    const noise = await createNoise(stack, this.noiseUpstreams);
    return this.during('noisy organisation', async () => {
      const stop = noise.start(stack.runtimes.length);
      this.quiet.push(...(await sample(ms, 200).finally(stop)));
    });
  }

  private freeze(node: ServerProcess) {
    return this.during(`freeze ${node.role}`, async () => {
      await node.kill('SIGSTOP');
      await sleep(freezeMs);
      await node.kill('SIGCONT');
    });
  }

  private restartRedis() {
    const { redis } = this.cluster;
    return this.during('restart redis', () =>
      redis
        .stop('SIGKILL')
        .then(() => sleep(3000))
        .then(() => redis.start()),
    );
  }

  private crashPostgres() {
    const { postgres } = this.cluster;
    return this.during('crash postgres', () =>
      postgres
        .stop('SIGQUIT')
        .then(() => sleep(2000))
        .then(() => postgres.start()),
    );
  }

  private upstreamFaults() {
    return this.during('upstream faults', async () => {
      for (const mood of ['hangs', 'fails', 'resets', 'well'] satisfies Mood[]) {
        this.upstreams.state.mood = mood;
        await sleep(1500);
      }
    });
  }

  /** As the operations page says: teach every node the new key, put it first, re-seal, drop the old. */
  private rotateKeys() {
    const { controlPlanes } = this.cluster.stack;
    const old = controlPlanes[0].env.GANGWAY_MASTER_KEY;
    const next = randomBytes(32).toString('base64');
    const roll = async (ring: string) => {
      for (const node of controlPlanes) await this.restart(node, { GANGWAY_MASTER_KEY: ring });
    };
    const gangway = async (...args: string[]) => {
      const { code, stderr } = await runGangway(args, { env: controlPlanes[0].env });
      if (code) throw new Error(`gangway ${args.join(' ')} failed: ${stderr}`);
    };
    return this.during('rotate keys', async () => {
      await gangway('keys', 'rotate', '--signing');
      await roll(`${next},${old}`);
      await gangway('keys', 'rotate');
      await roll(next);
    });
  }
}
