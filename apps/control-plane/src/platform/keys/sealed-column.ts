import { Check, Column } from 'typeorm';
import { sealedPrefix } from '#crypto';
import { snakeCase } from '../database/columns.ts';

export interface SealedColumnInfo {
  entity: new () => object;
  property: string;
  field: string;
}

/** Every sealed column, so that key rotation misses none. */
export const sealedColumns: SealedColumnInfo[] = [];

/**
 * A column of ciphertext, in which the database refuses plain text. Its entity has a uuid `id`, and an
 * `orgId` unless it belongs to the whole installation. `field` is part of the associated data, so
 * it can never be renamed.
 */
export function SealedColumn(field: string, { nullable = false } = {}): PropertyDecorator {
  return (target, key) => {
    const entity = target.constructor as SealedColumnInfo['entity'];
    const property = String(key);
    const name = snakeCase(property);
    Column('text', { name, nullable })(target, key);
    Check(`"${name}" LIKE '${sealedPrefix()}%'`)(entity);
    sealedColumns.push({ entity, property, field });
  };
}
