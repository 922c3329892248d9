import { Injectable } from '@nestjs/common';
import { In, type Repository } from 'typeorm';
import { Database } from '../../platform/database/database.ts';
import { RegistrationEntity } from './registration.entity.ts';

type Hints = Pick<RegistrationEntity, 'provider' | 'authMethod' | 'scopeOnRefresh'>;

@Injectable()
export class RegistrationStore {
  constructor(private readonly database: Database) {}

  private get rows(): Repository<RegistrationEntity> {
    return this.database.repository(RegistrationEntity);
  }

  byIds(ids: string[]): Promise<RegistrationEntity[]> {
    return this.rows.findBy({ id: In(ids) });
  }

  ofConnector(connectorId: string): Promise<RegistrationEntity[]> {
    return this.rows.findBy({ connectorId });
  }

  current(connectorIds: readonly string[]): Promise<RegistrationEntity[]> {
    return this.rows.findBy({ connectorId: In(connectorIds), status: 'current' });
  }

  newestWithDocument(connectorId: string): Promise<RegistrationEntity | null> {
    return this.rows.findOne({
      where: { connectorId, source: 'document' },
      order: { createdAt: 'DESC' },
    });
  }

  /** Also deletes the connector's old registrations that have no grant. */
  async add(
    row: Partial<RegistrationEntity> & { id: string; connectorId: string },
  ): Promise<RegistrationEntity> {
    await this.database.query(
      `DELETE FROM registrations r WHERE connector_id = :connectorId AND created_at < now() - interval '1 hour'
         AND NOT EXISTS (SELECT FROM grants WHERE registration_id = r.id)`,
      row,
    );
    await this.rows.insert(row);
    return this.rows.findOneByOrFail({ id: row.id });
  }

  async update(id: string, values: Partial<Hints>): Promise<void> {
    await this.rows.update(id, values);
  }

  /** The next consent registers afresh. Grants go on with the client that produced them. */
  async reset(connectorId: string): Promise<void> {
    await this.database.query(
      `UPDATE registrations SET pinned = false, status = replace(status, 'current', 'retired')
       WHERE connector_id = :connectorId`,
      { connectorId },
    );
  }

  /** For a dynamic client that its provider has forgotten, so that the next consent registers another. */
  async retire(id: string): Promise<void> {
    await this.rows.update({ id, status: 'current', source: 'dynamic' }, { status: 'retired' });
  }

  async end(ids: string[]): Promise<void> {
    await this.rows.update(ids, { status: 'ended' });
  }

  /** False if it has ended. Otherwise it cannot end, or take another grant, in the open transaction. */
  async lock(id: string): Promise<boolean> {
    const sql = `SELECT FROM registrations WHERE id = :id AND status <> 'ended' FOR NO KEY UPDATE`;
    return (await this.database.query(sql, { id })).length > 0;
  }

  /** Makes edits of the project's connectors wait until the open transaction ends. */
  async holdOffEdits(projectId: string): Promise<void> {
    await this.database.query('SELECT FROM projects WHERE id = :projectId FOR SHARE', {
      projectId,
    });
  }
}
