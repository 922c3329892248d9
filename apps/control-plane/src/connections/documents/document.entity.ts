import { Column, Entity } from 'typeorm';
import { CreatedAt, OwnedBy } from '../../platform/database/columns.ts';

/** An OpenAPI document from a project's files. Like them, it is not sealed. */
@Entity('documents')
export class DocumentEntity {
  @OwnedBy('projects', { primary: true }) projectId!: string;
  /** Its digest, or a random id while its parts arrive. */
  @Column('text', { primary: true }) id!: string;
  @Column('uuid') orgId!: string;
  @Column('bytea') gzip!: Buffer;
  @CreatedAt() storedAt!: Date;
}
