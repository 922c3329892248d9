import { Column, Entity, Index } from 'typeorm';
import { OwnedBy } from '../../platform/database/columns.ts';

/** An invitation or a password reset. A member has at most one. */
@Entity('sign_in_links')
export class SignInLinkEntity {
  @OwnedBy('users', { primary: true }) userId!: string;
  @Column('uuid') orgId!: string;
  @Column('text', { unique: true }) tokenHash!: string;
  /** The admin has seen the link, so it must not outlast their role. */
  @Index() @OwnedBy('users', { nullable: true }) issuedBy!: string | null;
  @Column('timestamptz') expiresAt!: Date;
}
