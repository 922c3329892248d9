import { Context, Parent, ResolveField, Resolver } from '@nestjs/graphql';
import type { JsonObject } from '#contracts';
import { batched, type GraphqlContext } from '../../platform/graphql/context.ts';
import { JsonScalar } from '../../platform/graphql/json.scalar.ts';
import { Allow } from '../../platform/permissions/allow.ts';
import { Drafts } from '../edits/drafts.ts';
import { offThread } from '../files/file-threads.ts';
import type { RevisionEntity } from '../resources/resource.entity.ts';
import { RevisionStore } from '../resources/revision.store.ts';
import { RevisionType } from './resource.types.ts';

@Allow('project_admin')
@Resolver(() => RevisionType)
export class RevisionsResolver {
  constructor(
    private readonly store: RevisionStore,
    private readonly drafts: Drafts,
  ) {}

  @ResolveField(() => JsonScalar, {
    nullable: true,
    description: 'As `keys` of a resource. Null for a deletion.',
  })
  keys(
    @Parent() revision: RevisionEntity,
    @Context() context: GraphqlContext,
  ): Promise<JsonObject | undefined> {
    return this.keysAt(revision, revision.version, context);
  }

  @ResolveField(() => JsonScalar, {
    nullable: true,
    description: 'The `keys` of the version before. Null if this one created the resource.',
  })
  keysBefore(
    @Parent() revision: RevisionEntity,
    @Context() context: GraphqlContext,
  ): Promise<JsonObject | undefined> {
    return this.keysAt(revision, revision.version - 1, context);
  }

  /** Each version of a page is read once, and one at a time. */
  private keysAt(
    { orgId, projectId, kind, name }: RevisionEntity,
    version: number,
    context: GraphqlContext,
  ): Promise<JsonObject | undefined> {
    return batched(context, `revisions ${projectId} ${kind} ${name}`, version, async (versions) => {
      const { environment } = this.drafts;
      const keys = new Map<number, JsonObject>();
      for (const { version, source } of await this.store.sources(
        projectId,
        { kind, name },
        versions,
      )) {
        if (source === null) continue;
        keys.set(
          version,
          await offThread(orgId, 'writtenKeys', { kind, name, source }, environment),
        );
      }
      return versions.map((one) => keys.get(one));
    });
  }
}
