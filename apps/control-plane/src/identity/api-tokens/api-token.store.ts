import { Injectable } from '@nestjs/common';
import { hashToken } from '#crypto';
import { Database } from '../../platform/database/database.ts';
import { type Page, PageArgs, readPage } from '../../platform/graphql/pages.ts';
import type { Member } from '../../platform/permissions/actor.ts';
import { memberJson } from '../organisations/member-sql.ts';
import { isUuid } from '../organisations/names.ts';
import { ApiTokenEntity } from './api-token.entity.ts';
import { ApiToken } from './api-tokens.types.ts';

/** `userId: null` means service tokens. */
type TokenFilter = { userId: string | null; projectId?: string };

const select = `
  SELECT t.id, t.name, t.scopes, t.created_by, t.created_at, t.expires_at, t.last_used_at,
    p.slug AS project, u.email AS owner
  FROM api_tokens t LEFT JOIN projects p ON p.id = t.project_id LEFT JOIN users u ON u.id = t.user_id`;

@Injectable()
export class ApiTokenStore {
  constructor(private readonly database: Database) {}

  /** The live token with this secret. It notes the use, at most once in five minutes. */
  async use(secret: string): Promise<(ApiTokenEntity & { member: Member | null }) | undefined> {
    const [token] = await this.database.prepared<ApiTokenEntity & { member: Member | null }>(
      `WITH found AS (
         SELECT id, org_id, project_id, user_id, name, scopes, expires_at, ${memberJson}
         FROM api_tokens WHERE token_hash = :hash AND (expires_at IS NULL OR expires_at > now())
       ), used AS (
         UPDATE api_tokens SET last_used_at = now() WHERE id = (SELECT id FROM found)
           AND coalesce(last_used_at < now() - interval '5 minutes', true)
       ) SELECT * FROM found`,
      { hash: hashToken(secret) },
    );
    return token;
  }

  async find(orgId: string, id: string): Promise<ApiTokenEntity | null> {
    return isUuid(id) ? this.database.repository(ApiTokenEntity).findOneBy({ id, orgId }) : null;
  }

  page(orgId: string, { userId, projectId }: TokenFilter, page: PageArgs): Promise<Page<ApiToken>> {
    return readPage<ApiToken>(
      page,
      ({ id, name }) => id + name,
      (limit, after = '') =>
        userId !== null && !isUuid(userId)
          ? []
          : this.database.query(
              `${select} WHERE t.org_id = :orgId AND (t.user_id = :userId OR :userId IS NULL AND t.user_id IS NULL)
                 AND (:projectId::uuid IS NULL OR t.project_id = :projectId) AND (t.name, t.id::text) > (:name, :id)
               ORDER BY t.name, t.id::text LIMIT :limit`,
              { orgId, userId, projectId, name: after.slice(36), id: after.slice(0, 36), limit },
            ),
    );
  }

  /** It replaces a token that has the same secret. */
  async save(values: Partial<ApiTokenEntity>, secret: string): Promise<ApiToken> {
    const row = { ...values, tokenHash: hashToken(secret) };
    await this.database.repository(ApiTokenEntity).upsert(row, ['tokenHash']);
    const [token] = await this.database.query<ApiToken>(
      `${select} WHERE token_hash = :tokenHash`,
      row,
    );
    return token!;
  }

  async delete(which: { id: string } | { userId: string }): Promise<void> {
    await this.database.repository(ApiTokenEntity).delete(which);
  }
}
