import { Args, Int, Mutation, Query, Resolver } from '@nestjs/graphql';
import { parse } from '#server';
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
import { AuditSearch } from './audit-search.ts';
import { AuditArgs, AuditRecordConnection, type AuditRecordType } from './audit.types.ts';

@Allow('org_admin')
@Resolver()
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
    @CurrentProject() { id, orgId }: ProjectRef,
    @Args() _project: ProjectArgs,
    @Args() args: AuditArgs,
  ): Promise<Page<AuditRecordType>> {
    return this.search.page({ orgId, projectId: id }, parse(auditFilter, args.filter ?? {}), args);
  }

  @Query(() => AuditRecordConnection, {
    description:
      'The audit records of all projects and of the organisation itself, the newest first.',
  })
  organisationAuditRecords(
    @CurrentActor() { orgId }: Actor,
    @Args() args: AuditArgs,
  ): Promise<Page<AuditRecordType>> {
    return this.search.page({ orgId }, parse(auditFilter, args.filter ?? {}), args);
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
}
