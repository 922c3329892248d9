import { Injectable } from '@nestjs/common';
import { Database } from '../../platform/database/database.ts';
import type { SsoIdentity } from './member.store.ts';
import { RemovalEntity } from './removal.entity.ts';
import { UserEntity } from './user.entity.ts';

@Injectable()
export class RemovalStore {
  constructor(private readonly database: Database) {}

  async add({ orgId, email, ssoIssuer, ssoSubject }: UserEntity): Promise<void> {
    await this.database
      .repository(RemovalEntity)
      .upsert({ orgId, email: email!, ssoIssuer, ssoSubject }, ['orgId', 'email']);
  }

  has(orgId: string, { email, issuer, subject }: SsoIdentity): Promise<boolean> {
    return this.database.repository(RemovalEntity).existsBy([
      { orgId, email },
      { orgId, ssoIssuer: issuer, ssoSubject: subject },
    ]);
  }

  async delete(orgId: string, email: string): Promise<void> {
    await this.database.repository(RemovalEntity).delete({ orgId, email });
  }
}
