import { randomBytes, randomUUID } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import { type AuditAction, GangwayError } from '#contracts';
import { Egress } from '#egress';
import { parse } from '#server';
import { OrganisationStore } from '../../identity/organisations/organisation.store.ts';
import { ProjectStore } from '../../identity/organisations/project.store.ts';
import { AuditLog } from '../../oversight/audit/audit-log.ts';
import { DeliveryStore } from '../../oversight/outbox/delivery.store.ts';
import {
  type WebhookEntity,
  webhookEvents,
  webhookFields,
} from '../../oversight/outbox/webhook.entity.ts';
import { type WebhookRow, WebhookStore } from '../../oversight/outbox/webhook.store.ts';
import { Database } from '../../platform/database/database.ts';
import { Vault } from '../../platform/keys/vault.ts';
import type { Actor } from '../../platform/permissions/actor.ts';
import { secretPrefix } from './webhook-sender.ts';
import type { WebhookInput } from './webhook.types.ts';

const mostWebhooks = 10;
const overlapMs = 24 * 3_600_000;

const settings = z.object({
  url: z.url({ protocol: /^https?$/, normalize: true }).max(2000),
  events: z
    .array(z.enum(webhookEvents))
    .min(1, 'choose at least one event')
    .transform((all) => [...new Set(all)]),
  withArguments: z.boolean(),
  enabled: z.boolean(),
  project: z.string().max(200).nullish(),
  authorization: z
    .string()
    .trim()
    .max(4096)
    .regex(/^[ -~]*$/, 'must be one line of ASCII')
    .nullish(),
});

const newSecret = (): string => secretPrefix + randomBytes(32).toString('base64');
const awake = { failures: 0, restUntil: null };

/** Each organisation's webhooks, as its admins manage them. */
@Injectable()
export class Webhooks {
  constructor(
    private readonly database: Database,
    private readonly store: WebhookStore,
    private readonly deliveries: DeliveryStore,
    private readonly organisations: OrganisationStore,
    private readonly projects: ProjectStore,
    private readonly audit: AuditLog,
    private readonly vault: Vault,
    private readonly egress: Egress,
  ) {}

  async get({ orgId }: Actor, id: string): Promise<WebhookRow> {
    const found = (await this.store.all(orgId)).find((webhook) => webhook.id === id);
    if (!found) throw new GangwayError('not_found', 'Your organisation has no such webhook.');
    return found;
  }

  async create(actor: Actor, input: WebhookInput): Promise<{ id: string; secret: string }> {
    const [row, secret] = [{ id: randomUUID(), orgId: actor.orgId }, newSecret()];
    const values = await this.checked(row, input);
    await this.database.transaction(async () => {
      await this.organisations.lock(actor.orgId);
      if ((await this.store.all(actor.orgId)).length >= mostWebhooks)
        throw new GangwayError(
          'too_large',
          `An organisation has at most ${mostWebhooks} webhooks.`,
        );
      await this.store.add({
        ...row,
        ...values,
        secret: this.vault.seal(webhookFields.secret, row, secret),
      });
      await this.record(actor, 'webhook.create', { ...row, ...values }, input);
    });
    return { id: row.id, secret };
  }

  async update(actor: Actor, id: string, input: WebhookInput): Promise<void> {
    const old = await this.get(actor, id);
    const values = await this.checked(old, input);
    // A stored credential must not follow its address to another server.
    const isElsewhere = new URL(old.url).origin !== new URL(values.url).origin;
    if (isElsewhere && old.authorizationHeader && input.authorization == null) {
      const message =
        'authorization: The stored one is kept only for the same server. Give it again, or remove it.';
      throw new GangwayError('invalid_request', message);
    }
    await this.database.transaction(async () => {
      await this.store.update(id, { ...values, ...awake });
      await this.deliveries.hasten(id);
      await this.record(actor, 'webhook.update', { id, ...values }, input);
    });
  }

  async rotateSecret(actor: Actor, id: string): Promise<{ secret: string }> {
    const [old, secret] = [await this.get(actor, id), newSecret()];
    const before = this.vault.openUnlessDamaged(webhookFields.secret, old, old.secret);
    await this.database.transaction(async () => {
      await this.store.update(id, {
        secret: this.vault.seal(webhookFields.secret, old, secret),
        oldSecret: before ? this.vault.seal(webhookFields.oldSecret, old, before) : null,
        oldSecretUntil: before ? new Date(Date.now() + overlapMs) : null,
      });
      await this.record(actor, 'webhook.rotate_secret', old);
    });
    return { secret };
  }

  async test(actor: Actor, id: string): Promise<void> {
    if (!(await this.get(actor, id)).enabled)
      throw new GangwayError('conflict', 'This webhook is turned off. Turn it on first.');
    await this.deliveries.queueTest(id);
    await this.deliveries.hasten(id);
    await this.store.update(id, awake);
  }

  async remove(actor: Actor, id: string): Promise<void> {
    const old = await this.get(actor, id);
    // Otherwise whatever has something to tell it would wait while a long log is deleted.
    await this.store.update(id, { enabled: false });
    await this.database.transaction(async () => {
      await this.store.delete(id);
      await this.record(actor, 'webhook.delete', old);
    });
  }

  private async checked(
    row: { id: string; orgId: string },
    input: WebhookInput,
  ): Promise<Partial<WebhookEntity> & { url: string }> {
    const { project: slug, authorization, ...values } = parse(settings, input);
    const { slug: orgSlug } = await this.organisations.get(row.orgId);
    const project = slug ? await this.projects.bySlug(row.orgId, slug) : undefined;
    await this.egress
      .for({ orgSlug, purpose: 'webhook' })
      .check(values.url)
      .catch(({ message }: Error) => {
        throw new GangwayError('invalid_request', `url: ${message}`);
      });
    const sealed = authorization
      ? this.vault.seal(webhookFields.authorizationHeader, row, authorization)
      : null;
    return {
      ...values,
      projectId: project?.id ?? null,
      ...(authorization != null && { authorizationHeader: sealed }),
    };
  }

  /** Only the host is recorded, since some receivers keep a secret in the path. */
  private record(
    actor: Actor,
    action: AuditAction,
    { id, url }: { id: string; url: string },
    input?: WebhookInput,
  ): Promise<void> {
    const { events, withArguments, enabled, project } = input ?? {};
    const detail = { id, events, withArguments, enabled, project };
    return this.audit.admin(actor, {
      action,
      target: new URL(url).host,
      detail,
    });
  }
}
