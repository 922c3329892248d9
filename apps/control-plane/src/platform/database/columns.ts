import { applyDecorators } from '@nestjs/common';
import { Column, ForeignKey } from 'typeorm';

type Owner = 'organisations' | 'projects' | 'users' | 'resources' | (string & {});

/** The id of the row that this one belongs to, and is deleted with. */
export function OwnedBy(
  table: Owner,
  options: { nullable?: boolean; primary?: boolean } = {},
): PropertyDecorator {
  return applyDecorators(Column('uuid', options), ForeignKey(table, { onDelete: 'CASCADE' }));
}

export function CreatedAt(): PropertyDecorator {
  return Column('timestamptz', { default: () => 'now()' });
}

export function OptionalTime(): PropertyDecorator {
  return Column('timestamptz', { nullable: true });
}

export function OptionalText(): PropertyDecorator {
  return Column('text', { nullable: true });
}

export function snakeCase(name: string): string {
  return name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
}
