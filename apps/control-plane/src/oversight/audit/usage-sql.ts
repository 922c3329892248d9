import { userLabel } from './audit-record.entity.ts';

/** What a model step spends. Each is a column of a record, and its sum one of `usage` and `spend`. */
export const spent = [
  'input_tokens',
  'cached_input_tokens',
  'cache_write_tokens',
  'output_tokens',
  'cost',
];

/** A user who has been removed is named by their newest audit record. */
export const nameOfUser = (id: string): string => `coalesce(
  (SELECT ${userLabel} FROM users WHERE users.id = ${id}::uuid),
  (SELECT actor FROM audit_records r WHERE r.user_id = ${id}::uuid AND actor IS NOT NULL ORDER BY at DESC LIMIT 1),
  ${id}::text)`;
