import { Column, Entity, Index, PrimaryColumn } from 'typeorm';
import { OptionalTime, OwnedBy } from '../../platform/database/columns.ts';
import type { MailState } from './people.types.ts';

/** An invitation or a password reset. A member has at most one from an admin, and one of their own. */
@Entity('sign_in_links')
export class SignInLinkEntity {
  @OwnedBy('users', { primary: true }) userId!: string;
  /** From "Forgot password". Anyone can ask for that, so it must not replace an admin's link. */
  @PrimaryColumn('boolean', { default: false }) own!: boolean;
  @Column('uuid') orgId!: string;
  @Column('text', { unique: true }) tokenHash!: string;
  /** The admin has seen the link, so it must not outlast their role. */
  @Index() @OwnedBy('users', { nullable: true }) issuedBy!: string | null;
  @Column('timestamptz') expiresAt!: Date;
  /** What became of an invitation's e-mail, and when. */
  @Column('text', { nullable: true }) mail!: MailState | null;
  @OptionalTime() mailAt!: Date | null;
}
