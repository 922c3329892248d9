import {
  Args,
  Context,
  Int,
  Mutation,
  Parent,
  Query,
  ResolveField,
  Resolver,
} from '@nestjs/graphql';
import { parse } from '#server';
import { batched, type GraphqlContext } from '../../platform/graphql/context.ts';
import { JsonScalar } from '../../platform/graphql/json.scalar.ts';
import type { Page } from '../../platform/graphql/pages.ts';
import { asPayload, Payload } from '../../platform/graphql/payload.ts';
import { ProjectArgs } from '../../platform/graphql/project-args.ts';
import type { Actor } from '../../platform/permissions/actor.ts';
import {
  Allow,
  CurrentActor,
  CurrentProject,
  type ProjectRef,
} from '../../platform/permissions/allow.ts';
import { auditFilter } from './audit-filter.ts';
import { AuditRetention } from './audit-retention.ts';
import { AuditSearch, type Reading } from './audit-search.ts';
import { AuditArgs, AuditRecordConnection, AuditRecordType } from './audit.types.ts';

type AuditNode = AuditRecordType & { reading: Reading };

@Allow('org_admin')
@Resolver(() => AuditRecordType)
export class AuditResolver {
  constructor(
    private readonly search: AuditSearch,
    private readonly retention: AuditRetention,
  ) {}

  @Allow('project_admin')
  @Query(() => AuditRecordConnection, {
    description: "A project's audit records, the newest first.",
  })
  auditRecords(
    @CurrentActor() actor: Actor,
    @CurrentProject() { id, orgId }: ProjectRef,
    @Args() _project: ProjectArgs,
    @Args() args: AuditArgs,
  ): Promise<Page<AuditRecordType>> {
    return this.page({ actor, scope: { orgId, projectId: id } }, args);
  }

  @Query(() => AuditRecordConnection, {
    description:
      'The audit records of all projects and of the organisation itself, the newest first.',
  })
  organisationAuditRecords(
    @CurrentActor() actor: Actor,
    @Args() args: AuditArgs,
  ): Promise<Page<AuditRecordType>> {
    return this.page({ actor, scope: { orgId: actor.orgId } }, args);
  }

  @ResolveField('arguments', () => JsonScalar, {
    nullable: true,
    description:
      "A call's arguments, as `audit_arguments` has them kept. Reading them is recorded.",
  })
  async argumentsOf(
    @Parent() record: AuditNode,
    @Context() context: GraphqlContext,
  ): Promise<unknown> {
    if (!record.hasArguments || record.arguments !== undefined) return record.arguments;
    const { reading } = record;
    return batched(context, `arguments in ${reading.scope.projectId}`, record, async (records) => {
      await this.search.readArguments(reading, records);
      return records.map((one) => one.arguments);
    });
  }

  @Query(() => Int, {
    description: 'For how many days the organisation keeps audit records and usage.',
  })
  auditRetentionDays(@CurrentActor() { orgId }: Actor): Promise<number> {
    return this.retention.days(orgId);
  }

  @Mutation(() => Payload, {
    description:
      'Sets `auditRetentionDays`, from 1 to 3650. Older records are deleted at once, for good.',
  })
  setAuditRetention(
    @CurrentActor() actor: Actor,
    @Args('days', { type: () => Int }) days: number,
  ): Promise<Payload> {
    return asPayload(() => this.retention.set(actor, days));
  }

  private async page(reading: Reading, args: AuditArgs): Promise<Page<AuditNode>> {
    const filter = parse(auditFilter, args.filter ?? {});
    const page = await this.search.page(reading.scope, filter, args);
    // What a search finds tells of its arguments, whether or not they are asked for.
    if (filter.search) await this.search.readArguments(reading, page.nodes);
    return { ...page, nodes: page.nodes.map((node) => ({ ...node, reading })) };
  }
}
