import { Injectable } from '@nestjs/common';
import { Database } from '../../platform/database/database.ts';
import type { Actor } from '../../platform/permissions/actor.ts';
import { SsoTrialEntity } from './sign-in.entity.ts';
import type { SsoTestOutcome } from './sign-in.types.ts';

const isFresh = `created_at > now() - interval '1 hour'`;

@Injectable()
export class SsoTrialStore {
  constructor(private readonly database: Database) {}

  /** An admin's own test, while they are one. */
  async of(actor: Actor | undefined): Promise<SsoTrialEntity | undefined> {
    if (!actor?.member || !actor.managesOrganisation) return undefined;
    const [trial] = await this.database.query<SsoTrialEntity>(
      `SELECT * FROM sso_trials WHERE user_id = :userId AND ${isFresh}`,
      { userId: actor.member.id },
    );
    return trial;
  }

  async save(trial: Omit<SsoTrialEntity, 'outcome' | 'createdAt'>): Promise<void> {
    await this.database
      .repository(SsoTrialEntity)
      .upsert({ ...trial, outcome: null, createdAt: new Date() }, ['userId']);
  }

  async settle(id: string, outcome: SsoTestOutcome): Promise<void> {
    await this.database.repository(SsoTrialEntity).update({ id }, { outcome });
  }

  async deleteIn(orgId: string): Promise<void> {
    await this.database.repository(SsoTrialEntity).delete({ orgId });
  }

  async deleteExpired(): Promise<void> {
    await this.database.query(`DELETE FROM sso_trials WHERE NOT ${isFresh}`);
  }
}
