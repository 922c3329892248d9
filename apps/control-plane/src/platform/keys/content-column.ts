import { Column } from 'typeorm';

/** Where one kind of content is stored. In its SQL, the table goes by its own name. */
export interface ContentField {
  /** Part of the associated data, so it can never change. */
  name: string;
  table: string;
  /** The columns are `sealed_` and `clear_` with this after them. */
  column: string;
  /** SQL for what tells a value from its owner's others. It is `row` in the value's `ContentPlace`. */
  row: string;
  /** A join that brings `org_id`, `project_id` and `user_id`, if the table lacks them. */
  ownerJoin?: string;
}

/** Every field of content, so that neither rotation nor conversion misses one. */
export const contentFields: ContentField[] = [];

/**
 * What people and servers wrote, compressed and sealed. Beside it is the column in which 0.1.0 stored
 * it in clear, which `ContentConversion` empties.
 */
export function ContentColumn(field: ContentField): PropertyDecorator {
  return (target, key) => {
    const clear = `clear_${field.column}`;
    Column('bytea', { name: `sealed_${field.column}`, nullable: true })(target, key);
    Column('text', { name: clear, nullable: true })(target, clear);
    contentFields.push(field);
  };
}

export const clearMark = 'clear:';

/** SQL for a value as `ContentVault.open` takes it, whether or not it has been converted yet. */
export function storedContent({ table, column }: ContentField): string {
  return `coalesce(${table}.sealed_${column}, convert_to('${clearMark}' || ${table}.clear_${column}, 'UTF8'))`;
}

/** Columns of text that may hold a digest, for `Digests`. Their tables have `id`, `org_id` and `user_id`. */
export const digestColumns: { table: string; column: string }[] = [];

export function DigestColumn(table: string): PropertyDecorator {
  return (target, key) => {
    Column('text')(target, key);
    digestColumns.push({ table, column: String(key) });
  };
}
