import { Injectable } from '@nestjs/common';
import { In, IsNull } from 'typeorm';
import { z } from 'zod';
import { GangwayError, tokenPrefix } from '#contracts';
import { hashToken, newToken } from '#crypto';
import { parse } from '#server';
import { RuntimeCredentialEntity } from '../../identity/credentials/runtime-credential.entity.ts';
import { Changes } from '../../platform/changes/changes.ts';
import { isUniqueViolation } from '../../platform/database/database-errors.ts';
import { Database } from '../../platform/database/database.ts';
import { slug } from '../../identity/organisations/names.ts';
import { OrganisationEntity } from '../../identity/organisations/organisation.entity.ts';

export interface RuntimeCredentialSummary {
  name: string;
  /** Slugs. Null means every organisation. */
  organisations: string[] | null;
  createdAt: Date;
  /** While a rotation is under way: when the last of the earlier secrets stops working. */
  earlierSecretsEndAt: Date | null;
}

const grace = z.object({
  grace: z
    .number('must be a number of minutes')
    .min(0)
    .max(30 * 24 * 60),
});

function unknownCredential(name: string): GangwayError {
  return new GangwayError(
    'not_found',
    `There is no runtime credential "${name}". See \`gangway runtime-credentials list\`.`,
  );
}

/** Makes, rotates and revokes the credentials that `RuntimeCredentials` recognises. */
@Injectable()
export class RuntimeCredentialIssuer {
  constructor(
    private readonly database: Database,
    private readonly changes: Changes,
  ) {}

  list(): Promise<RuntimeCredentialSummary[]> {
    return this.database.query(
      `SELECT name, created_at,
         CASE WHEN org_ids IS NOT NULL
           THEN ARRAY(SELECT slug FROM organisations WHERE id = ANY (org_ids) ORDER BY slug) END AS organisations,
         (SELECT max(expires_at) FROM runtime_credentials WHERE name = c.name AND expires_at > now()) AS earlier_secrets_end_at
       FROM runtime_credentials c WHERE expires_at IS NULL ORDER BY name`,
    );
  }

  /** Gives the secret. With no slugs, it serves every organisation. */
  async create(name: string, orgSlugs: string[] | undefined): Promise<string> {
    parse(z.object({ name: slug }), { name });
    const found =
      orgSlugs &&
      (await this.database.repository(OrganisationEntity).findBy({ slug: In(orgSlugs) }));
    const missing = orgSlugs?.find(
      (wanted) => !found?.some((organisation) => organisation.slug === wanted),
    );
    if (missing !== undefined)
      throw new GangwayError('not_found', `There is no organisation "${missing}".`);
    return this.addSecret(name, found?.map(({ id }) => id) ?? null).catch((error: unknown) => {
      if (!isUniqueViolation(error)) throw error;
      throw new GangwayError(
        'conflict',
        `There is a runtime credential "${name}" already. Rotate it, or choose another name.`,
      );
    });
  }

  /** Gives a new secret. Earlier ones go on working for a while, so that runtimes can restart in turn. */
  rotate(name: string, graceMinutes: number): Promise<string> {
    parse(grace, { grace: graceMinutes });
    return this.database.transaction(async () => {
      const current = await this.database
        .repository(RuntimeCredentialEntity)
        .findOneBy({ name, expiresAt: IsNull() });
      if (!current) throw unknownCredential(name);
      await this.database.query(
        `UPDATE runtime_credentials SET expires_at = least(expires_at, $2) WHERE name = $1`,
        [name, new Date(Date.now() + graceMinutes * 60_000)],
      );
      await this.changes.record({ type: 'keys' });
      return this.addSecret(name, current.orgIds);
    });
  }

  revoke(name: string): Promise<void> {
    return this.database.transaction(async () => {
      const { affected } = await this.database.repository(RuntimeCredentialEntity).delete({ name });
      if (!affected) throw unknownCredential(name);
      await this.changes.record({ type: 'keys' });
    });
  }

  private async addSecret(name: string, orgIds: string[] | null): Promise<string> {
    const secret = newToken(tokenPrefix.runtime);
    await this.database
      .repository(RuntimeCredentialEntity)
      .insert({ name, orgIds, tokenHash: hashToken(secret) });
    return secret;
  }
}
