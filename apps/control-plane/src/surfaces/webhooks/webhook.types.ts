import { ArgsType, Field, ID, InputType, Int, ObjectType } from '@nestjs/graphql';
import { webhookEvents } from '../../oversight/outbox/webhook.entity.ts';
import { Connection, PageArgs } from '../../platform/graphql/pages.ts';
import { Payload } from '../../platform/graphql/payload.ts';

const about = {
  events: `Any of ${webhookEvents.join(', ')}.`,
  project: "A project's slug. Without one, it hears of the whole organisation.",
  withArguments: 'Whether audit records carry their arguments. Erasure cannot reach that copy.',
  enabled: 'While it is off, nothing is sent, and nothing new is kept for it.',
};

@ObjectType('Webhook', { description: 'An address that is told of events.' })
export class WebhookType {
  @Field(() => ID) id!: string;
  @Field() url!: string;
  @Field(() => [String], { description: about.events }) events!: string[];
  @Field(() => String, { nullable: true, description: about.project }) project!: string | null;
  @Field({ description: about.withArguments }) withArguments!: boolean;
  @Field({ description: about.enabled }) enabled!: boolean;
  @Field({ description: 'Whether it is sent an `Authorization` header.' })
  hasAuthorization!: boolean;
  @Field(() => Int, { description: 'Failed attempts since the last that worked.' })
  failures!: number;
  @Field(() => Int, { description: 'Deliveries that it has not taken yet.' }) waiting!: number;
}

@InputType({ description: 'All the settings of a webhook.' })
export class WebhookInput {
  @Field() url!: string;
  @Field(() => [String], { description: about.events }) events!: string[];
  @Field(() => String, { nullable: true, description: about.project }) project?: string | null;
  @Field({ defaultValue: false, description: about.withArguments }) withArguments!: boolean;
  @Field({ defaultValue: true, description: about.enabled }) enabled!: boolean;
  @Field(() => String, {
    nullable: true,
    description:
      'An `Authorization` header, sealed at once. Null keeps the stored one, and empty text removes it.',
  })
  authorization?: string | null;
}

@ObjectType({ description: 'A signing secret, which is shown this once.' })
export class WebhookSecretPayload extends Payload {
  @Field(() => ID, { nullable: true }) id?: string;
  @Field(() => String, { nullable: true }) secret?: string;
}

@ObjectType({ description: 'One message to a webhook, and how sending it has gone.' })
export class WebhookDelivery {
  @Field(() => ID, { description: 'Sent as `webhook-id`, the same at each attempt.' }) id!: string;
  @Field(() => String) type!: string;
  @Field(() => Int, { nullable: true, description: 'In a batch of audit records.' })
  records?: number;
  @Field() createdAt!: Date;
  @Field(() => Int) attempts!: number;
  @Field(() => Date, { nullable: true }) attemptedAt!: Date | null;
  @Field(() => String, { nullable: true, description: 'Of the last attempt that ended.' })
  outcome!: string | null;
  @Field(() => Date, { nullable: true }) deliveredAt!: Date | null;
}

@ArgsType()
export class DeliveriesArgs extends PageArgs {
  @Field(() => ID) id!: string;
}

export const WebhookDeliveryConnection = Connection(WebhookDelivery, 'WebhookDelivery');
