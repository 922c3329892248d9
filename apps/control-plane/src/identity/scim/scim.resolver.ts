import { Inject } from '@nestjs/common';
import { Field, Int, ObjectType, Query, Resolver } from '@nestjs/graphql';
import { type ControlPlaneSettings, SETTINGS } from '#server';
import type { Actor } from '../../platform/permissions/actor.ts';
import { Allow, CurrentActor } from '../../platform/permissions/allow.ts';
import { scimPath } from './scim-error.ts';
import { ScimStore } from './scim.store.ts';

@ObjectType({ description: 'What a SCIM directory needs, and what it has done.' })
class Provisioning {
  @Field() url!: string;
  @Field(() => Int, { description: 'Tokens with the scim scope that have not expired.' })
  tokens!: number;
  @Field(() => Date, { nullable: true, description: 'Of those tokens, to within five minutes.' })
  lastUsedAt!: Date | null;
  @Field(() => Int, { description: 'Members whom a directory has made or changed.' })
  people!: number;
  @Field(() => Int) groups!: number;
}

@Allow('org_admin')
@Resolver()
export class ScimResolver {
  constructor(
    @Inject(SETTINGS) private readonly settings: ControlPlaneSettings,
    private readonly store: ScimStore,
  ) {}

  @Query(() => Provisioning, { description: "The organisation's SCIM endpoint." })
  async provisioning(@CurrentActor() actor: Actor): Promise<Provisioning> {
    const url = new URL(scimPath, this.settings.public_url).href;
    return { url, ...(await this.store.summary(actor.orgId)) };
  }
}
