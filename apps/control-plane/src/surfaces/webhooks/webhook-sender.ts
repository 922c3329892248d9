import { createHmac } from 'node:crypto';
import { Injectable, type OnModuleInit } from '@nestjs/common';
import { readJson } from '#contracts';
import { Egress } from '#egress';
import { Lifecycle, takeTurn } from '#server';
import { AuditSearch } from '../../oversight/audit/audit-search.ts';
import { DeliveryStore, type Outgoing } from '../../oversight/outbox/delivery.store.ts';
import { webhookFields } from '../../oversight/outbox/webhook.entity.ts';
import {
  senderClaim,
  type WebhookRow,
  WebhookStore,
} from '../../oversight/outbox/webhook.store.ts';
import { ClaimStore } from '../../platform/claims/claim.store.ts';
import { storable } from '../../platform/database/storable.ts';
import { Vault } from '../../platform/keys/vault.ts';

export const secretPrefix = 'whsec_';

const pollMs = 1000;
const timeoutMs = 15_000;
/** Endpoints that one node serves at once, and for how long before others get a turn. */
const places = 64;
const stintMs = 10_000;
const longest = { restSeconds: 300, retrySeconds: 3600 };

interface Attempt {
  outcome: string;
  delivered?: boolean;
  retryAfterSeconds?: number;
}

const backOff = (failures: number, atMost: number): number =>
  Math.min(2 ** failures, atMost) * (0.75 + Math.random() / 4);

/** Sends what webhooks are owed, in the Standard Webhooks format, one request at a time for each. */
@Injectable()
export class WebhookSender implements OnModuleInit {
  private serving = 0;

  constructor(
    private readonly webhooks: WebhookStore,
    private readonly deliveries: DeliveryStore,
    private readonly audit: AuditSearch,
    private readonly claims: ClaimStore,
    private readonly vault: Vault,
    private readonly egress: Egress,
    private readonly lifecycle: Lifecycle,
  ) {}

  onModuleInit(): void {
    this.lifecycle.every('send webhooks', pollMs, async () => {
      for (const { id, orgId } of await this.webhooks.due(places - this.serving)) {
        const claim = { key: senderClaim + id, orgId, ms: timeoutMs };
        this.serving++;
        this.lifecycle.spawn('send webhooks', () =>
          this.claims.hold(claim, (signal) => this.serve(id, signal)).finally(() => this.serving--),
        );
      }
    });
  }

  private async serve(id: string, signal: AbortSignal): Promise<void> {
    for (const endsAt = Date.now() + stintMs; Date.now() < endsAt && !signal.aborted;) {
      const webhook = await this.webhooks.findAwake(id);
      const delivery = webhook && (await this.deliveries.take(id));
      if (!delivery) return;
      const body = await this.bodyOf(webhook, delivery);
      const {
        outcome,
        delivered,
        retryAfterSeconds = 0,
      } = await this.post(webhook, delivery.id, body, signal);
      if (delivered) {
        await this.deliveries.settle(delivery.id, outcome);
        if (webhook.failures) await this.webhooks.update(id, { failures: 0, restUntil: null });
      } else if (!signal.aborted) {
        await this.deliveries.settle(
          delivery.id,
          outcome,
          backOff(delivery.attempts, longest.retrySeconds),
        );
        const asked = Math.min(retryAfterSeconds, longest.retrySeconds);
        await this.webhooks.rest(
          id,
          Math.max(asked, backOff(webhook.failures, longest.restSeconds)),
        );
      }
    }
  }

  private async bodyOf(webhook: WebhookRow, delivery: Outgoing): Promise<string> {
    const { type, createdAt, project, user, connector, data, recordKeys } = delivery;
    const told = recordKeys
      ? { records: await this.audit.byKeys(webhook.orgId, recordKeys, webhook.withArguments) }
      : {
          project: project ?? undefined,
          user: user ?? undefined,
          connector: connector ?? undefined,
          ...(readJson(data ?? '{}') as object),
        };
    await takeTurn([webhook.orgId]);
    return JSON.stringify({
      type,
      timestamp: createdAt,
      data: { organisation: webhook.orgSlug, ...told },
    });
  }

  /** The reply's body is never read, so the log cannot become a window on another server. */
  private async post(
    webhook: WebhookRow,
    id: string,
    body: string,
    stop: AbortSignal,
  ): Promise<Attempt> {
    const timeout = AbortSignal.timeout(timeoutMs);
    try {
      const reply = await this.egress
        .for({ orgSlug: webhook.orgSlug, purpose: 'webhook' })
        .request(webhook.url, {
          method: 'POST',
          headers: this.headersOf(webhook, id, body),
          body,
          maxRedirects: 0,
          signal: AbortSignal.any([stop, timeout]),
        });
      reply.discard();
      return {
        outcome: `Answered ${reply.status}`,
        delivered: reply.status < 300,
        retryAfterSeconds: Number(reply.header('retry-after')) || 0,
      };
    } catch (error) {
      if (timeout.aborted) return { outcome: `No answer within ${timeoutMs / 1000} s` };
      return { outcome: storable((error as Error).message.slice(0, 500)) };
    }
  }

  private headersOf(webhook: WebhookRow, id: string, body: string): Record<string, string> {
    const open = (key: keyof typeof webhookFields): string =>
      this.vault.open(webhookFields[key], webhook, webhook[key]!);
    const timestamp = String(Math.floor(Date.now() / 1000));
    const overlaps = webhook.oldSecretUntil && webhook.oldSecretUntil > new Date();
    const signatures = [open('secret'), ...(overlaps ? [open('oldSecret')] : [])].map((secret) => {
      const key = Buffer.from(secret.slice(secretPrefix.length), 'base64');
      return `v1,${createHmac('sha256', key).update(`${id}.${timestamp}.${body}`).digest('base64')}`;
    });
    return {
      'content-type': 'application/json',
      'webhook-id': id,
      'webhook-timestamp': timestamp,
      'webhook-signature': signatures.join(' '),
      ...(webhook.authorizationHeader && { authorization: open('authorizationHeader') }),
    };
  }
}
