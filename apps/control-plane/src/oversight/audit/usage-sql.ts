import { userLabel } from './audit-record.entity.ts';

/** A user who has been removed is named by their newest audit record. */
export const nameOfUser = (id: string): string => `coalesce(
  (SELECT ${userLabel} FROM users WHERE users.id = ${id}::uuid),
  (SELECT value FROM audit_names n WHERE n.user_id = ${id}::uuid ORDER BY at DESC LIMIT 1),
  (SELECT actor FROM audit_unmoved r WHERE r.user_id = ${id}::uuid AND actor IS NOT NULL ORDER BY at DESC LIMIT 1),
  ${id}::text)`;
