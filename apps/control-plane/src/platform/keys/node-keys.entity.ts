import { Column, Entity, PrimaryColumn } from 'typeorm';
import { CreatedAt } from '../database/columns.ts';

/** Which master keys a running control plane has, by name. */
@Entity('key_holders')
export class NodeKeysEntity {
  @PrimaryColumn('uuid') node!: string;
  @Column('text', { array: true }) keyNames!: string[];
  @Column('text') sealingKey!: string;
  @CreatedAt() seenAt!: Date;
}
