import { Injectable } from '@nestjs/common';
import { Database } from '../../platform/database/database.ts';
import { SsoProviderEntity } from './sign-in.entity.ts';

@Injectable()
export class SsoProviderStore {
  constructor(private readonly database: Database) {}

  async forSlug(orgSlug: string): Promise<SsoProviderEntity | undefined> {
    const [provider] = await this.database.query<SsoProviderEntity>(
      'SELECT p.* FROM sso_providers p JOIN organisations o ON o.id = p.org_id WHERE o.slug = :orgSlug',
      { orgSlug },
    );
    return provider;
  }

  async save(provider: SsoProviderEntity): Promise<void> {
    await this.database.repository(SsoProviderEntity).upsert(provider, ['orgId']);
  }

  async delete(orgId: string): Promise<void> {
    await this.database.repository(SsoProviderEntity).delete({ orgId });
  }
}
