import { GangwayError } from '#contracts';

interface Tenant {
  running: number;
  waiting: (() => void)[];
}

/** Bounds how much work runs at once, in all and for each organisation, and lets them take turns. */
export class FairSlots {
  private readonly tenants = new Map<string, Tenant>();
  private running = 0;

  constructor(private readonly limits: { total: number; each: number; waitingEach: number }) {}

  get free(): number {
    return this.limits.total - this.running;
  }

  /** The organisations that would have to wait. */
  get busy(): string[] {
    return [...this.tenants]
      .filter(([, { running }]) => running >= this.limits.each)
      .map(([id]) => id);
  }

  async run(orgId: string, work: () => Promise<void>): Promise<void> {
    const tenant = this.tenants.get(orgId) ?? { running: 0, waiting: [] };
    if (tenant.waiting.length >= this.limits.waitingEach) {
      throw new GangwayError('unavailable', 'Too much work is waiting. Try again shortly.');
    }
    this.tenants.set(orgId, tenant);
    await new Promise<void>((start) => {
      tenant.waiting.push(start);
      this.startWaiting();
    });
    try {
      await work();
    } finally {
      this.running--;
      tenant.running--;
      // It goes to the back of the line.
      this.tenants.delete(orgId);
      if (tenant.running + tenant.waiting.length > 0) this.tenants.set(orgId, tenant);
      this.startWaiting();
    }
  }

  private startWaiting(): void {
    for (const tenant of this.tenants.values()) {
      while (this.free > 0 && tenant.running < this.limits.each && tenant.waiting.length > 0) {
        this.running++;
        tenant.running++;
        tenant.waiting.shift()!();
      }
    }
  }
}
