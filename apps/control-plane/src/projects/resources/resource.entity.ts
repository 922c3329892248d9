import { Column, Entity, PrimaryGeneratedColumn, Unique } from 'typeorm';
import type { ResourceKind } from '#contracts';
import type { Sealed } from '#crypto';
import { CreatedAt, OptionalText, OwnedBy } from '../../platform/database/columns.ts';
import { SealedColumn } from '../../platform/keys/sealed-column.ts';

export const secretsField = 'resource.secrets';

@Entity('resources')
@Unique(['projectId', 'kind', 'name'])
export class ResourceEntity {
  @PrimaryGeneratedColumn('uuid') id!: string;
  @Column('uuid') orgId!: string;
  @OwnedBy('projects') projectId!: string;
  @Column('text') kind!: ResourceKind;
  @Column('text') name!: string;
  @Column('integer') version!: number;
  /** The YAML, with each literal secret replaced by a reference to `secrets`. */
  @Column('text') source!: string;
  @OptionalText() code!: string | null;
  @Column('simple-json') spec!: object;
  @SealedColumn(secretsField, { nullable: true }) secrets!: Sealed | null;
  /** A hash of what the last deploy brought. If the source differs, it was edited through the API. */
  @OptionalText() deployedHash!: string | null;
  @CreatedAt() updatedAt!: Date;
}

export type RevisionOrigin = 'deploy' | 'api' | 'rollback';

/** Revisions outlive their resource, so that a deletion can be rolled back. */
@Entity('revisions')
@Unique(['projectId', 'kind', 'name', 'version'])
export class RevisionEntity {
  @PrimaryGeneratedColumn('uuid') id!: string;
  @Column('uuid') orgId!: string;
  @OwnedBy('projects') projectId!: string;
  @Column('text') kind!: ResourceKind;
  @Column('text') name!: string;
  @Column('integer') version!: number;
  /** Null for a deletion. */
  @OptionalText() source!: string | null;
  @OptionalText() code!: string | null;
  @Column('text') diff!: string;
  @Column('text') author!: string;
  @Column('text') origin!: RevisionOrigin;
  @CreatedAt() createdAt!: Date;
}

/** Kept by slug, apart from the resource, so that no deploy, deletion or rollback lifts it. */
@Entity('connector_suspensions')
export class ConnectorSuspensionEntity {
  @OwnedBy('projects', { primary: true }) projectId!: string;
  @Column('text', { primary: true }) slug!: string;
  @Column('uuid') orgId!: string;
  @CreatedAt() createdAt!: Date;
}
