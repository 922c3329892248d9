import { Injectable } from '@nestjs/common';
import { Database } from '../../platform/database/database.ts';
import { readNewestFirst } from '../../platform/graphql/newest-first.ts';
import type { Page, PageArgs } from '../../platform/graphql/pages.ts';
import { isUuid } from '../organisations/names.ts';
import { isInForce, isPermitted } from '../organisations/client-sql.ts';
import { ClientAuthorizationEntity } from './client.entity.ts';
import type { AuthorizedClient } from './clients.types.ts';

export interface Authorization extends ClientAuthorizationEntity {
  org: string;
  project: string;
  email: string;
  inForce: boolean;
  /** How many of the refresh tokens before the newest are within their grace. */
  inGrace: number;
}

export type NewAuthorization = Omit<
  ClientAuthorizationEntity,
  'id' | 'familyHash' | 'generation' | 'rotations' | 'expiresAt' | 'refreshedAt' | 'createdAt'
>;

type Key = { id: string } | { codeHash: string } | { familyHash: string };

const codeLife = "interval '5 minutes'";
const idleLife = "interval '30 days'";
const maxPerMember = 100;

/** Windows of one client refresh with the same token, up to minutes apart. */
const recentRotations = `ARRAY(SELECT at FROM unnest(a.rotations) at
  WHERE at > now() - interval '30 minutes' ORDER BY at DESC LIMIT 100)`;

const withNames = `FROM client_authorizations a,
  LATERAL (SELECT slug AS org FROM organisations WHERE id = a.org_id) o,
  LATERAL (SELECT slug AS project FROM projects WHERE id = a.project_id) p,
  LATERAL (SELECT email FROM users WHERE id = a.user_id) u`;

@Injectable()
export class AuthorizationStore {
  constructor(private readonly database: Database) {}

  /** A member's least used gives way, once they have too many. */
  async add(authorization: NewAuthorization): Promise<void> {
    await this.database.query(
      `WITH evicted AS (DELETE FROM client_authorizations WHERE id IN (
         SELECT id FROM client_authorizations WHERE member_id = :memberId
         ORDER BY refreshed_at DESC OFFSET ${maxPerMember - 1}))
       INSERT INTO client_authorizations (org_id, project_id, member_id, user_id, server, client_id,
         client_name, client_host, redirect_uri, challenge, code_hash, salt, expires_at)
       VALUES (:orgId, :projectId, :memberId, :userId, :server, :clientId,
         :clientName, :clientHost, :redirectUri, :challenge, :codeHash, :salt, now() + ${codeLife})`,
      authorization,
    );
  }

  /** In a transaction, it stays as it is until the end. */
  async find(key: Key): Promise<Authorization | undefined> {
    if ('id' in key && !isUuid(key.id)) return undefined;
    const where =
      'id' in key
        ? 'a.id = :id'
        : 'codeHash' in key
          ? 'code_hash = :codeHash'
          : 'family_hash = :familyHash';
    const [found] = await this.database.query<Authorization>(
      `SELECT a.*, org, project, email, ${isInForce} AS in_force,
         cardinality(${recentRotations}) AS in_grace
       ${withNames} WHERE ${where} FOR UPDATE OF a`,
      key,
    );
    return found;
  }

  async advance(id: string, familyHash: string, generation: number): Promise<void> {
    await this.database.query(
      `UPDATE client_authorizations a SET family_hash = :familyHash, generation = :generation,
         rotations = ${recentRotations} || now(), refreshed_at = now(), expires_at = now() + ${idleLife}
       WHERE id = :id`,
      { id, familyHash, generation },
    );
  }

  /** Those whose client has collected its tokens. Without `memberId`, everyone's. */
  page(orgId: string, memberId: string | null, page: PageArgs): Promise<Page<AuthorizedClient>> {
    return readNewestFirst<AuthorizedClient>(this.database, page, {
      select: `SELECT a.id, client_id, client_name AS name, client_host AS host, project, server,
          email AS owner, created_at, refreshed_at, ${isPermitted} AS permitted
        ${withNames} WHERE org_id = :orgId AND (:memberId::text IS NULL OR member_id::text = :memberId)
          AND family_hash IS NOT NULL AND expires_at > now()`,
      values: { orgId, memberId },
      time: ['created_at', ({ createdAt }) => createdAt],
    });
  }

  async delete(which: { id: string } | { memberId: string }): Promise<void> {
    await this.database.repository(ClientAuthorizationEntity).delete(which);
  }

  async deleteExpired(): Promise<void> {
    await this.database.query('DELETE FROM client_authorizations WHERE expires_at < now()');
  }
}
