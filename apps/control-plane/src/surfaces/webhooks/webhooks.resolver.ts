import { Args, ID, Mutation, Query, Resolver } from '@nestjs/graphql';
import { DeliveryStore } from '../../oversight/outbox/delivery.store.ts';
import { WebhookStore } from '../../oversight/outbox/webhook.store.ts';
import type { Page } from '../../platform/graphql/pages.ts';
import { asPayload, Payload } from '../../platform/graphql/payload.ts';
import type { Actor } from '../../platform/permissions/actor.ts';
import { Allow, CurrentActor } from '../../platform/permissions/allow.ts';
import {
  DeliveriesArgs,
  type WebhookDelivery,
  WebhookDeliveryConnection,
  WebhookInput,
  WebhookSecretPayload,
  WebhookType,
} from './webhook.types.ts';
import { Webhooks } from './webhooks.ts';

const Id = (): ParameterDecorator => Args('id', { type: () => ID });

@Allow('org_admin')
@Resolver()
export class WebhooksResolver {
  constructor(
    private readonly hooks: Webhooks,
    private readonly store: WebhookStore,
    private readonly deliveries: DeliveryStore,
  ) {}

  @Query(() => [WebhookType], { description: "The organisation's webhooks, oldest first." })
  async webhooks(@CurrentActor() { orgId }: Actor): Promise<WebhookType[]> {
    const all = await this.store.all(orgId);
    const waiting = await this.deliveries.waiting(all.map(({ id }) => id));
    return all.map((webhook) => ({
      ...webhook,
      hasAuthorization: webhook.authorizationHeader !== null,
      waiting: waiting.get(webhook.id) ?? 0,
    }));
  }

  @Query(() => WebhookDeliveryConnection, { description: "A webhook's log, newest first." })
  async webhookDeliveries(
    @CurrentActor() actor: Actor,
    @Args() args: DeliveriesArgs,
  ): Promise<Page<WebhookDelivery>> {
    return this.deliveries.page((await this.hooks.get(actor, args.id)).id, args);
  }

  @Mutation(() => WebhookSecretPayload, {
    description: 'Adds a webhook, which hears of what happens from now on.',
  })
  createWebhook(
    @CurrentActor() actor: Actor,
    @Args('input') input: WebhookInput,
  ): Promise<WebhookSecretPayload> {
    return asPayload(() => this.hooks.create(actor, input));
  }

  @Mutation(() => Payload, {
    description: 'Replaces its settings. What waits goes to the new address at once.',
  })
  updateWebhook(
    @CurrentActor() actor: Actor,
    @Id() id: string,
    @Args('input') input: WebhookInput,
  ): Promise<Payload> {
    return asPayload(() => this.hooks.update(actor, id, input));
  }

  @Mutation(() => WebhookSecretPayload, {
    description: 'Makes a new secret. For 24 hours, the old one signs too.',
  })
  rotateWebhookSecret(
    @CurrentActor() actor: Actor,
    @Id() id: string,
  ): Promise<WebhookSecretPayload> {
    return asPayload(() => this.hooks.rotateSecret(actor, id));
  }

  @Mutation(() => Payload, {
    description: 'Sends `webhook.test`, and tries again at once all that waits.',
  })
  testWebhook(@CurrentActor() actor: Actor, @Id() id: string): Promise<Payload> {
    return asPayload(() => this.hooks.test(actor, id));
  }

  @Mutation(() => Payload, {
    description: 'Deletes it with its log, and with what it has not taken.',
  })
  deleteWebhook(@CurrentActor() actor: Actor, @Id() id: string): Promise<Payload> {
    return asPayload(() => this.hooks.remove(actor, id));
  }
}
