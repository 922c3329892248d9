import { Injectable } from '@nestjs/common';
import { In, LessThan } from 'typeorm';
import type { ResourceKind } from '#contracts';
import { Database } from '../../platform/database/database.ts';
import { type Page, type PageArgs, readPage } from '../../platform/graphql/pages.ts';
import { RevisionEntity } from './resource.entity.ts';
import type { ResourceName } from './resource.store.ts';

interface Deletion {
  name: string;
  author: string;
  deletedAt: Date;
}

/** Reads revisions. `ResourceStore.write` adds them. */
@Injectable()
export class RevisionStore {
  constructor(private readonly database: Database) {}

  find(
    projectId: string,
    { kind, name }: ResourceName,
    version: number,
  ): Promise<RevisionEntity | null> {
    return this.database.repository(RevisionEntity).findOneBy({ projectId, kind, name, version });
  }

  sources(
    projectId: string,
    { kind, name }: ResourceName,
    versions: readonly number[],
  ): Promise<Pick<RevisionEntity, 'version' | 'source'>[]> {
    return this.database.repository(RevisionEntity).find({
      select: { version: true, source: true },
      where: { projectId, kind, name, version: In(versions) },
    });
  }

  history(
    projectId: string,
    { kind, name }: ResourceName,
    page: PageArgs,
  ): Promise<Page<RevisionEntity>> {
    return readPage<RevisionEntity>(
      page,
      ({ version }) => String(version),
      (take, after) =>
        this.database.repository(RevisionEntity).find({
          where: { projectId, kind, name, ...(after && { version: LessThan(Number(after) | 0) }) },
          order: { version: 'DESC' },
          take,
        }),
    );
  }

  deletions(projectId: string, kind: ResourceKind, page: PageArgs): Promise<Page<Deletion>> {
    return readPage<Deletion>(
      page,
      ({ name }) => name,
      (limit, after = '') =>
        this.database.query(
          `SELECT name, author, created_at AS deleted_at FROM (
             SELECT DISTINCT ON (name) name, author, created_at, source IS NULL AS deleted
             FROM revisions WHERE project_id = :projectId AND kind = :kind AND name > :after
             ORDER BY name, version DESC) newest
           WHERE deleted ORDER BY name LIMIT :limit`,
          { projectId, kind, after, limit },
        ),
    );
  }

  /** The resources whose newest revision came through the API, and whether a deploy made any. */
  lastEditedByApi(
    projectId: string,
  ): Promise<(ResourceName & { version: number; deployed: boolean })[]> {
    return this.database.query(
      `SELECT kind, name, max(version) AS version, bool_or(origin = 'deploy') AS deployed
       FROM revisions WHERE project_id = :projectId GROUP BY kind, name
       HAVING max(version) FILTER (WHERE origin <> 'deploy') = max(version)`,
      { projectId },
    );
  }
}
