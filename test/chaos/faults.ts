import { randomBytes } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { runGangway, type ServerProcess } from '../harness/index.ts';
import type { Cluster } from './cluster.ts';
import type { Mood, Period, Upstreams } from './upstreams.ts';

export type FaultKind =
  | `${'kill' | 'freeze' | 'restart'} ${'control-plane' | 'runtime'}`
  | 'restart redis'
  | 'crash postgres'
  | 'rotate keys'
  | 'upstream faults';

export interface Fault extends Period {
  kind: FaultKind;
}

/** Past the 15 s after which claims lapse and a silent feed is given up. */
const freezeMs = 19_000;

/** Does harm to a cluster, and keeps a record of when. */
export class Faults {
  readonly record: Fault[] = [];
  private readonly cluster: Cluster;
  private readonly upstreams: Upstreams;

  constructor(cluster: Cluster, upstreams: Upstreams) {
    this.cluster = cluster;
    this.upstreams = upstreams;
  }

  /** The short form has each kind of fault once. The long form has each for every node. */
  async inflict(short: boolean): Promise<void> {
    const { controlPlanes, runtimes } = this.cluster.stack;
    await sleep(4000);
    await this.upstreamFaults();
    if (short) {
      await Promise.all([this.kill(runtimes[0]), this.restartRedis()]);
      await this.kill(controlPlanes[0]);
      await Promise.all([this.freeze(controlPlanes[1]), this.freeze(runtimes[1])]);
      await this.crashPostgres();
      return this.rotateKeys();
    }
    for (const node of [...runtimes, ...controlPlanes]) {
      await this.kill(node);
      await this.freeze(node);
      await this.restart(node);
      await sleep(4000);
    }
    await this.restartRedis();
    await this.crashPostgres();
    await this.rotateKeys();
    await Promise.all([this.crashPostgres(), this.kill(runtimes[0])]);
    await this.upstreamFaults();
  }

  private async during(kind: FaultKind, harm: () => Promise<unknown>): Promise<void> {
    console.log(`  ${kind}`);
    const fault = { kind, from: Date.now(), to: Infinity };
    this.record.push(fault);
    await harm();
    fault.to = Date.now();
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
