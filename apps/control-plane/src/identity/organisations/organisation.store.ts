import { Injectable } from '@nestjs/common';
import { GangwayError } from '#contracts';
import { Database } from '../../platform/database/database.ts';
import { deleteUnownedRows } from '../../platform/database/unowned-rows.ts';
import { OrganisationEntity } from './organisation.entity.ts';

@Injectable()
export class OrganisationStore {
  constructor(private readonly database: Database) {}

  get(id: string): Promise<OrganisationEntity> {
    return this.database.repository(OrganisationEntity).findOneByOrFail({ id });
  }

  async bySlug(slug: string): Promise<OrganisationEntity> {
    const found = await this.database.repository(OrganisationEntity).findOneBy({ slug });
    if (!found) throw new GangwayError('not_found', `There is no organisation "${slug}".`);
    return found;
  }

  async idOf(slug: string): Promise<string | undefined> {
    return (await this.database.repository(OrganisationEntity).findOneBy({ slug }))?.id;
  }

  /** Gives its id, or nothing if the slug is taken. */
  async create(slug: string, name: string): Promise<string | undefined> {
    const [made] = await this.database.query<{ id: string }>(
      'INSERT INTO organisations (slug, name) VALUES (:slug, :name) ON CONFLICT DO NOTHING RETURNING id',
      { slug, name },
    );
    return made?.id;
  }

  async update(id: string, values: Partial<OrganisationEntity>): Promise<void> {
    await this.database.repository(OrganisationEntity).update({ id }, values);
  }

  /** Makes changes to who its members are wait for each other. */
  async lock(id: string): Promise<void> {
    await this.database.query('SELECT FROM organisations WHERE id = :id FOR NO KEY UPDATE', { id });
  }

  async delete(id: string): Promise<void> {
    await this.database.repository(OrganisationEntity).delete({ id });
    await deleteUnownedRows(this.database, { orgId: id });
  }
}
