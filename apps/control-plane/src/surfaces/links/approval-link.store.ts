import { Injectable } from '@nestjs/common';
import { MoreThan, type Repository } from 'typeorm';
import { Database } from '../../platform/database/database.ts';
import { ApprovalLinkEntity } from './approval-link.entity.ts';

const keptPerCard = 20;

@Injectable()
export class ApprovalLinkStore {
  constructor(private readonly database: Database) {}

  private get rows(): Repository<ApprovalLinkEntity> {
    return this.database.repository(ApprovalLinkEntity);
  }

  /** Makes room by deleting the card's oldest. */
  async add(link: ApprovalLinkEntity): Promise<void> {
    await this.database.query(
      `DELETE FROM approval_links WHERE secret_hash IN (
         SELECT secret_hash FROM approval_links WHERE card_id = :cardId
         ORDER BY expires_at DESC OFFSET ${keptPerCard - 1})`,
      link,
    );
    await this.rows.insert({ ...link, subject: link.subject as object });
  }

  unexpired(secretHash: string): Promise<ApprovalLinkEntity | null> {
    return this.rows.findOneBy({ secretHash, expiresAt: MoreThan(new Date()) });
  }
}
