import { Injectable } from '@nestjs/common';
import { IsNull, type Repository } from 'typeorm';
import { hashToken } from '#crypto';
import { Database } from '../../platform/database/database.ts';
import { RuntimeCredentialEntity } from './runtime-credential.entity.ts';

export interface RuntimeCredentialSummary {
  name: string;
  /** Slugs. Null means every organisation. */
  organisations: string[] | null;
  createdAt: Date;
  /** While a rotation is under way: when the last of the earlier secrets stops working. */
  earlierSecretsEndAt: Date | null;
}

@Injectable()
export class RuntimeCredentialStore {
  constructor(private readonly database: Database) {}

  bySecret(secret: string): Promise<RuntimeCredentialEntity | null> {
    return this.rows.findOneBy({ tokenHash: hashToken(secret) });
  }

  /** The row of a credential's newest secret. */
  current(name: string): Promise<RuntimeCredentialEntity | null> {
    return this.rows.findOneBy({ name, expiresAt: IsNull() });
  }

  list(): Promise<RuntimeCredentialSummary[]> {
    return this.database.query(
      `SELECT name, created_at,
         CASE WHEN org_ids IS NOT NULL
           THEN ARRAY(SELECT slug FROM organisations WHERE id = ANY (org_ids) ORDER BY slug) END AS organisations,
         (SELECT max(expires_at) FROM runtime_credentials WHERE name = c.name AND expires_at > now()) AS earlier_secrets_end_at
       FROM runtime_credentials c WHERE expires_at IS NULL ORDER BY name`,
    );
  }

  async add(name: string, orgIds: string[] | null, secret: string): Promise<void> {
    await this.rows.insert({ name, orgIds, tokenHash: hashToken(secret) });
  }

  /** Ends all of a credential's secrets by this time. */
  async expire(name: string, at: Date): Promise<void> {
    await this.database.query(
      'UPDATE runtime_credentials SET expires_at = least(expires_at, :at) WHERE name = :name',
      { name, at },
    );
  }

  async dropOrganisation(orgId: string): Promise<void> {
    await this.database.query(
      'UPDATE runtime_credentials SET org_ids = array_remove(org_ids, :orgId) WHERE :orgId = ANY (org_ids)',
      { orgId },
    );
  }

  /** Says whether there was one. */
  async delete(name: string): Promise<boolean> {
    return Boolean((await this.rows.delete({ name })).affected);
  }

  /** Says whether there were any. */
  async deleteExpired(): Promise<boolean> {
    const sql = 'DELETE FROM runtime_credentials WHERE expires_at < now() RETURNING name';
    return (await this.database.query(sql)).length > 0;
  }

  private get rows(): Repository<RuntimeCredentialEntity> {
    return this.database.repository(RuntimeCredentialEntity);
  }
}
