import { Column, Entity, Index } from 'typeorm';
import { CreatedAt, OptionalText, OwnedBy } from '../../platform/database/columns.ts';

/** What is left of a removed member: enough to keep single sign-on from making them an account. */
@Entity('removals')
@Index(['orgId', 'ssoSubject'])
export class RemovalEntity {
  @OwnedBy('organisations', { primary: true }) orgId!: string;
  @Column('text', { primary: true }) email!: string;
  @OptionalText() ssoIssuer!: string | null;
  @OptionalText() ssoSubject!: string | null;
  @CreatedAt() createdAt!: Date;
}
