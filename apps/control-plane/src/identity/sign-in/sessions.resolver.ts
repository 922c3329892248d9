import { Args, Field, ID, Mutation, ObjectType, Query, Resolver } from '@nestjs/graphql';
import { GangwayError } from '#contracts';
import { AuditLog } from '../../oversight/audit/audit-log.ts';
import { Database } from '../../platform/database/database.ts';
import { asPayload, Payload } from '../../platform/graphql/payload.ts';
import type { Actor } from '../../platform/permissions/actor.ts';
import { Allow, CurrentActor } from '../../platform/permissions/allow.ts';
import { SessionStore } from '../credentials/session.store.ts';
import { Sessions } from '../credentials/sessions.ts';
import { isUuid } from '../organisations/names.ts';

@ObjectType({ description: 'A browser in which a member is signed in.' })
export class MemberSession {
  @Field(() => ID) id!: string;
  @Field(() => String, { nullable: true, description: 'What the browser said that it is.' })
  browser!: string | null;
  @Field(() => String, { nullable: true, description: 'The IP address that signed in.' })
  address!: string | null;
  @Field({ description: 'Whether this request came with it.' }) current!: boolean;
  @Field() createdAt!: Date;
  @Field() expiresAt!: Date;
}

@Allow('member')
@Resolver()
export class SessionsResolver {
  constructor(
    private readonly database: Database,
    private readonly audit: AuditLog,
    private readonly store: SessionStore,
    private readonly sessions: Sessions,
  ) {}

  @Query(() => [MemberSession], { description: "The caller's sessions, newest first." })
  async mySessions(@CurrentActor() { member, sessionId }: Actor): Promise<MemberSession[]> {
    const sessions = await this.store.ofMember(member!.id);
    return sessions.map((session) => ({ ...session, current: session.id === sessionId }));
  }

  @Mutation(() => Payload, {
    description:
      "Ends one of the caller's sessions, and its runtime tokens within a second. Without `id`, it ends all but the one that asks.",
  })
  endSession(
    @CurrentActor() actor: Actor,
    @Args('id', { type: () => ID, nullable: true }) id?: string | null,
  ): Promise<Payload> {
    const member = { ...actor.member!, orgId: actor.orgId };
    return asPayload(() =>
      this.database.transaction(async () => {
        if (typeof id !== 'string') await this.sessions.endAll(member, actor.sessionId);
        else if (!isUuid(id) || !(await this.sessions.endOne(member, id)))
          throw new GangwayError('not_found', 'You have no such session. It may have ended.');
        await this.audit.admin(actor, { action: 'person.end_session', target: member.email });
      }),
    );
  }
}
