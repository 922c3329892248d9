import { Column, Entity, Index, PrimaryGeneratedColumn } from 'typeorm';
import { CreatedAt, OptionalText, OwnedBy } from '../../platform/database/columns.ts';

/** A remote name that some listing of the connector holds, or once held. */
@Entity('tools')
@Index(['connectorId', 'path'], { unique: true, where: 'holds_path' })
export class ToolEntity {
  @OwnedBy('resources', { primary: true }) connectorId!: string;
  @Column('text', { primary: true }) name!: string;
  @Column('uuid') orgId!: string;
  @Column('text') path!: string;
  /** False while an earlier name has the same path. */
  @Column('boolean') holdsPath!: boolean;
  /** Whether any current listing holds it. */
  @Column('boolean') present!: boolean;
  /** An admin's choice. Null follows the connector's `exposed`. */
  @Column('boolean', { nullable: true }) exposed!: boolean | null;
  /** The newest definition. Users' listings may hold others. */
  @Column('text') definitionHash!: string;
  /** The definition that was accepted last, which a reviewer compares with. */
  @OptionalText() acceptedHash!: string | null;
  @CreatedAt() createdAt!: Date;
}

@Entity('tool_definitions')
@Index(['connectorId', 'name'])
export class ToolDefinitionEntity {
  @OwnedBy('resources', { primary: true }) connectorId!: string;
  @Column('text', { primary: true }) hash!: string;
  @Column('uuid') orgId!: string;
  @Column('text') name!: string;
  /** A `ToolDefinition`, as text: PostgreSQL's JSON functions refuse some of what servers send. */
  @Column('text') json!: string;
  /** Whether any current listing holds it. */
  @Column('boolean') current!: boolean;
  /** By an admin, or by arriving while the connector had no `review_changes`. */
  @Column('boolean') accepted!: boolean;
}

export type ToolChangeKind = 'added' | 'changed' | 'missing' | 'returned';

@Entity('tool_changes')
@Index(['connectorId', 'id'])
@Index(['connectorId', 'name', 'id'])
export class ToolChangeEntity {
  @PrimaryGeneratedColumn('increment', { type: 'bigint' }) id!: number;
  @Column('uuid') orgId!: string;
  @OwnedBy('resources') connectorId!: string;
  @Column('text') name!: string;
  @Column('text') kind!: ToolChangeKind;
  @OptionalText() diff!: string | null;
  @CreatedAt() createdAt!: Date;
}

/** A tool that was hidden when its connector was deleted. It is hidden again if the slug comes back with it. */
@Entity('hidden_tools')
export class HiddenToolEntity {
  @OwnedBy('projects', { primary: true }) projectId!: string;
  @Column('text', { primary: true }) slug!: string;
  @Column('text', { primary: true }) name!: string;
  @Column('uuid') orgId!: string;
}
