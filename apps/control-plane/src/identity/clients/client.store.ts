import { Inject, Injectable } from '@nestjs/common';
import { type Settings, SETTINGS } from '#server';
import { Database } from '../../platform/database/database.ts';
import { isUuid } from '../organisations/names.ts';
import { ClientRegistrationEntity, type ClientRequest } from './client.entity.ts';

const requestLife = "interval '1 hour'";

/** What strangers can have stored: registrations and requests. Past a limit, the oldest give way. */
@Injectable()
export class ClientStore {
  constructor(
    @Inject(SETTINGS) private readonly settings: Settings,
    private readonly database: Database,
  ) {}

  async register(
    client: Pick<ClientRegistrationEntity, 'name' | 'redirectUris' | 'secretHash'>,
  ): Promise<string> {
    const [row] = await this.database.query<{ id: string }>(
      `WITH evicted AS (DELETE FROM client_registrations WHERE used_at IS NULL AND id IN (
         SELECT id FROM client_registrations WHERE used_at IS NULL ORDER BY created_at DESC OFFSET :kept))
       INSERT INTO client_registrations (name, redirect_uris, secret_hash)
       VALUES (:name, :redirectUris, :secretHash) RETURNING id`,
      { ...client, kept: this.settings.limits.pending_clients - 1 },
    );
    return row!.id;
  }

  async registration(id: string): Promise<ClientRegistrationEntity | null> {
    return isUuid(id) ? this.database.repository(ClientRegistrationEntity).findOneBy({ id }) : null;
  }

  async markUsed(id: string): Promise<void> {
    if (isUuid(id))
      await this.database.repository(ClientRegistrationEntity).update(id, { usedAt: new Date() });
  }

  async addRequest(request: ClientRequest): Promise<string> {
    const [row] = await this.database.query<{ id: string }>(
      `WITH evicted AS (DELETE FROM client_requests WHERE id IN (
         SELECT id FROM client_requests ORDER BY created_at DESC OFFSET :kept))
       INSERT INTO client_requests (request) VALUES (:request) RETURNING id`,
      { request: JSON.stringify(request), kept: this.settings.limits.pending_clients - 1 },
    );
    return row!.id;
  }

  async request(id: string): Promise<ClientRequest | undefined> {
    if (!isUuid(id)) return undefined;
    const [row] = await this.database.query<{ request: string }>(
      `SELECT request FROM client_requests WHERE id = :id AND created_at > now() - ${requestLife}`,
      { id },
    );
    return row && (JSON.parse(row.request) as ClientRequest);
  }

  /** True for only one caller. */
  async spendRequest(id: string): Promise<boolean> {
    const sql = 'DELETE FROM client_requests WHERE id = :id RETURNING id';
    return (await this.database.query(sql, { id })).length > 0;
  }

  /** Clients keep their id long after their tokens, and few recover when it is unknown. */
  async deleteExpired(): Promise<void> {
    await this.database.query(
      `WITH requests AS (DELETE FROM client_requests WHERE created_at < now() - ${requestLife})
       DELETE FROM client_registrations r
       WHERE coalesce(used_at + interval '1 year', created_at + interval '7 days') < now()
         AND NOT EXISTS (SELECT FROM client_authorizations WHERE client_id = r.id::text)`,
    );
  }
}
