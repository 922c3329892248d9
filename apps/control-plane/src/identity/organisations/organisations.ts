import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import { GangwayError } from '#contracts';
import { parse } from '#server';
import { AuditLog } from '../../oversight/audit/audit-log.ts';
import type { Actor } from '../../platform/permissions/actor.ts';
import { Changes } from '../../platform/changes/changes.ts';
import { Database } from '../../platform/database/database.ts';
import { Grants } from '../../connections/grants/grants.ts';
import { label } from './names.ts';
import { OrganisationEntity } from './organisation.entity.ts';
import { deleteUnownedRows } from './unowned-rows.ts';

@Injectable()
export class Organisations {
  constructor(
    private readonly database: Database,
    private readonly changes: Changes,
    private readonly audit: AuditLog,
    private readonly grants: Grants,
  ) {}

  read(id: string): Promise<OrganisationEntity> {
    return this.database.repository(OrganisationEntity).findOneByOrFail({ id });
  }

  rename(actor: Actor, name: string): Promise<OrganisationEntity> {
    return this.update(actor, 'organisation.rename', parse(z.object({ name: label }), { name }));
  }

  setSuspended(actor: Actor, suspended: boolean): Promise<OrganisationEntity> {
    const action = suspended ? 'organisation.suspend' : 'organisation.resume';
    return this.update(actor, action, { suspendedAt: suspended ? new Date() : null });
  }

  async delete({ orgId }: Actor, confirm: string): Promise<void> {
    const { slug } = await this.read(orgId);
    if (confirm !== slug) {
      throw new GangwayError(
        'invalid_request',
        `To delete this organisation, give its slug, "${slug}", as \`confirm\`.`,
      );
    }
    await this.database.transaction(async () => {
      await this.grants.revokeAll({ orgId });
      await this.database.repository(OrganisationEntity).delete({ id: orgId });
      await deleteUnownedRows(this.database, { orgId });
      await this.database.query(
        'UPDATE runtime_credentials SET org_ids = array_remove(org_ids, $1) WHERE $1 = ANY (org_ids)',
        [orgId],
      );
      await this.changes.record({ type: 'organisation', orgId });
    });
  }

  private update(
    actor: Actor,
    action: string,
    values: Partial<OrganisationEntity>,
  ): Promise<OrganisationEntity> {
    const { orgId } = actor;
    return this.database.transaction(async () => {
      await this.database.repository(OrganisationEntity).update({ id: orgId }, values);
      const organisation = await this.read(orgId);
      await this.audit.admin(actor, { action, target: organisation.name });
      await this.changes.record({ type: 'organisation', orgId });
      return organisation;
    });
  }
}
