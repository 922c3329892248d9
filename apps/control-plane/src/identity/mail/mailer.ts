import { Inject, Injectable } from '@nestjs/common';
import { hashToken } from '#crypto';
import { FairPool, Lifecycle, log, type Settings, SETTINGS } from '#server';
import { SignInAttemptStore } from '../sign-in/sign-in-attempt.store.ts';
import { isTransient, type Letter, sendBySmtp } from './smtp.ts';

/** What one address gets from one organisation in an hour. */
const hourly = { invitation: 3, reset: 3, approval: 20 };
const retryPausesMs = [2000, 20_000];
const maxNameLength = 80;

/** Someone's words, as a short quotation on one line that cannot pass for the letter's own. */
export function quoted(name: string): string {
  const line = [
    ...name
      .replace(/[\p{Cc}\p{Bidi_Control}\s]+/gu, ' ')
      .replace(/["“”]/g, "'")
      .trim(),
  ];
  return `"${line.slice(0, maxNameLength).join('')}${line.length > maxNameLength ? '…' : ''}"`;
}

/** Sends plain text through the operator's mail server. Call it only where no request waits. */
@Injectable()
export class Mailer {
  private readonly connections = new FairPool({ size: 4, reserve: 1 / 2, queue: 2000 });

  constructor(
    @Inject(SETTINGS) private readonly settings: Settings,
    private readonly lifecycle: Lifecycle,
    private readonly counts: SignInAttemptStore,
  ) {}

  get isOn(): boolean {
    return Boolean(this.settings.smtp.host);
  }

  /**
   * An admin can make a member of any address, so every kind is limited. Each is counted apart, so
   * that a stranger who asks for resets cannot use up the invitations.
   */
  async admits(orgId: string, kind: keyof typeof hourly, to: string): Promise<boolean> {
    const limits: [name: string, most: number, minutes: number][] = [
      [`to ${to}`, hourly[kind], 60],
      ['in all', this.settings.limits.organisation_mails_per_day, 24 * 60],
    ];
    for (const [name, most, minutes] of limits) {
      const { count } = await this.counts.add(hashToken(`${kind} of ${orgId} ${name}`), minutes);
      if (count === most + 1) log.warn({ orgId, kind, most, minutes }, 'Mail is over its limit');
      if (count > most) return false;
    }
    return true;
  }

  /** Says whether the mail server took it. A letter holds a secret link, so it is never stored. */
  async send(orgId: string, letter: Letter): Promise<boolean> {
    const entry = { signal: this.lifecycle.stopping, waitMs: 120_000 };
    for (let tries = 0; ; tries++) {
      try {
        await this.connections.run([orgId], () => sendBySmtp(this.settings.smtp, letter), entry);
        return true;
      } catch (error) {
        const pauseMs = isTransient(error) && retryPausesMs[tries];
        if (pauseMs && (await this.lifecycle.pause(pauseMs))) continue;
        log.warn({ orgId, reason: (error as Error).message }, 'Mail was not sent');
        return false;
      }
    }
  }
}
