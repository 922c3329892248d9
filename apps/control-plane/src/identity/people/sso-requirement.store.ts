import { Injectable } from '@nestjs/common';
import { GangwayError } from '#contracts';
import { hashToken } from '#crypto';
import { Database } from '../../platform/database/database.ts';
import type { MemberRef } from './member.store.ts';
import { SsoRequirementEntity } from './sso-requirement.entity.ts';

const holder = 'users u ON u.id = r.holder_id AND u.org_admin AND u.suspended_at IS NULL';

@Injectable()
export class SsoRequirementStore {
  constructor(private readonly database: Database) {}

  /** Nothing unless single sign-on is required. */
  async of(orgId: string): Promise<{ recoveryHolder: string | null } | undefined> {
    const [found] = await this.database.query<{ recoveryHolder: string | null }>(
      `SELECT u.email AS recovery_holder FROM sso_requirements r LEFT JOIN ${holder} WHERE r.org_id = :orgId`,
      { orgId },
    );
    return found;
  }

  /** Guards each way to use or get a password. */
  async refusePasswords(orgId: string): Promise<void> {
    if (!(await this.of(orgId))) return;
    throw new GangwayError(
      'conflict',
      'This organisation requires single sign-on, so a password does not open it.',
    );
  }

  async holderOf(token: string): Promise<MemberRef> {
    const [member] = await this.database.query<MemberRef>(
      `SELECT u.id, u.org_id, u.email FROM sso_requirements r JOIN ${holder} WHERE r.token_hash = :hash`,
      { hash: hashToken(token) },
    );
    if (member) return member;
    throw new GangwayError(
      'not_found',
      'This recovery link was used or replaced, or its holder is no longer an admin. Whoever runs this server can let you in with `gangway org admin`.',
    );
  }

  async save(orgId: string, holderId: string, token: string): Promise<void> {
    await this.database
      .repository(SsoRequirementEntity)
      .upsert({ orgId, holderId, tokenHash: hashToken(token) }, ['orgId']);
  }

  /** Says whether there was one. */
  async delete(orgId: string): Promise<boolean> {
    const { affected } = await this.database.repository(SsoRequirementEntity).delete({ orgId });
    return Boolean(affected);
  }
}
