import { Injectable } from '@nestjs/common';
import { In, MoreThan, type Repository } from 'typeorm';
import { Database } from '../../platform/database/database.ts';
import { ConsentEntity, type ConsentStep } from './consent.entity.ts';

const unfinished: ConsentStep[] = ['issued', 'away', 'returned', 'held'];
const keptPerUser = 20;

@Injectable()
export class ConsentStore {
  constructor(private readonly database: Database) {}

  private get rows(): Repository<ConsentEntity> {
    return this.database.repository(ConsentEntity);
  }

  find(
    where: { id: string; userId: string } | { stateHash: string },
  ): Promise<ConsentEntity | null> {
    return this.rows.findOneBy(where);
  }

  byUnspentTicket(ticketHash: string, byLink: boolean): Promise<ConsentEntity | null> {
    const expiresAt = MoreThan(new Date());
    return this.rows.findOneBy({ ticketHash, byLink, step: 'issued', expiresAt });
  }

  byUnspentCode(codeHash: string): Promise<ConsentEntity | null> {
    return this.rows.findOneBy({ codeHash, step: 'held', expiresAt: MoreThan(new Date()) });
  }

  /** Whether the user left for this registration's provider, and never came back. */
  isAway(userId: string, registrationId: string): Promise<boolean> {
    return this.rows.existsBy({ userId, registrationId, step: 'away' });
  }

  /** Makes room by deleting the user's oldest. */
  async add(consent: Partial<ConsentEntity> & { userId: string }): Promise<void> {
    await this.database.query(
      `DELETE FROM consents WHERE id IN (
         SELECT id FROM consents WHERE user_id = :userId ORDER BY expires_at DESC OFFSET ${keptPerUser - 1})`,
      consent,
    );
    await this.rows.insert({ ...consent, subject: consent.subject as object });
  }

  /** Moves a consent on. Of several callers, only one finds it at `from`. */
  async advance(
    id: string,
    from: ConsentStep,
    values: Omit<Partial<ConsentEntity>, 'subject'>,
  ): Promise<boolean> {
    const { affected } = await this.rows.update({ id, step: from }, values);
    return affected === 1;
  }

  /** A consent that has already ended keeps its outcome. */
  async fail(
    which:
      | { id: string }
      | { connectorId: string; accountId: string }
      | { connectorId: string; userId: string },
    message: string,
  ): Promise<void> {
    await this.rows.update(
      { ...which, step: In(unfinished) },
      { step: 'failed', message, verifier: null, heldGrant: null },
    );
  }

  async deleteExpired(): Promise<void> {
    await this.database.query(`DELETE FROM consents WHERE expires_at < now() - interval '1 hour'`);
  }
}
