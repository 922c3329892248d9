import { Column, Entity } from 'typeorm';
import { OwnedBy } from '../../platform/database/columns.ts';

/** An organisation with no row has the defaults. */
@Entity('audit_settings')
export class AuditSettingsEntity {
  @OwnedBy('organisations', { primary: true }) orgId!: string;
  @Column('integer') retentionDays!: number;
}
