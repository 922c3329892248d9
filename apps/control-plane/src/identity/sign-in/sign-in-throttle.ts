import { Inject, Injectable, type OnModuleInit } from '@nestjs/common';
import ipaddr from 'ipaddr.js';
import { GangwayError } from '#contracts';
import { hashToken } from '#crypto';
import { Lifecycle, type Settings, SETTINGS } from '#server';
import { SignInAttemptStore } from './sign-in-attempt.store.ts';

/** An office shares one address, and a stranger should not find it easy to lock a member out. */
const wider = 10;
const resetsPerMember = 3;

/** Whoever has one IPv6 address has its whole /64. */
function networkOf(ip: string): string {
  const address = ipaddr.isValid(ip) ? ipaddr.process(ip) : undefined;
  return address?.toByteArray().slice(0, 8).join('.') ?? ip;
}

/** Limits failed sign-ins. The counts are in the database, so they hold across nodes and restarts. */
@Injectable()
export class SignInThrottle implements OnModuleInit {
  constructor(
    @Inject(SETTINGS) private readonly settings: Settings,
    private readonly store: SignInAttemptStore,
    private readonly lifecycle: Lifecycle,
  ) {}

  onModuleInit(): void {
    this.lifecycle.every('sweep sign-in attempts', 600_000, () => this.store.deleteExpired());
  }

  /** Counts an attempt before it runs, so that parallel guesses count, and forgives one that succeeds. */
  async limit<Result>(
    ip: string,
    member: string | undefined,
    attempt: () => Promise<Result>,
  ): Promise<Result> {
    const most = this.settings.limits.sign_in_attempts;
    const network = networkOf(ip);
    const limits: [string, number][] = [[`from ${network}`, most * wider]];
    // In this order, one address that is over its limit adds nothing to the member's count.
    if (member)
      limits.push([`from ${network} for ${member}`, most], [`for ${member}`, most * wider]);

    const excess = 'failed attempts to sign in (limits.sign_in_attempts)';
    for (const [name, allowed] of limits) await this.count(name, allowed, excess);
    const result = await attempt();
    for (const [name] of limits) await this.store.subtract(hashToken(name));
    return result;
  }

  /** Anyone may register an MCP client or begin its sign-in, and each stores a row. */
  limitClients(ip: string, what: 'registrations' | 'sign-ins'): Promise<void> {
    const allowed = this.settings.limits.client_registrations * (what === 'sign-ins' ? wider : 1);
    const excess = `${what} of clients from this address (limits.client_registrations)`;
    return this.count(`${what} from ${networkOf(ip)}`, allowed, excess);
  }

  /** Counts the same whether or not there is such a member. */
  async limitResets(ip: string, member: string): Promise<void> {
    const excess = 'requests to reset a password';
    await this.count(
      `resets from ${networkOf(ip)}`,
      this.settings.limits.sign_in_attempts * wider,
      excess,
    );
    await this.count(`resets for ${member}`, resetsPerMember, excess);
  }

  private async count(name: string, allowed: number, excess: string): Promise<void> {
    const { count, seconds } = await this.store.add(hashToken(name));
    if (count <= allowed) return;
    throw new GangwayError(
      'rate_limited',
      `Too many ${excess}. Try again in ${Math.ceil(seconds / 60)} min.`,
      { retryAfterSeconds: seconds },
    );
  }
}
