/** Whether its organisation lets the client of the authorization `a` in. */
export const isPermitted = `(
  SELECT coalesce(allowed_clients && ARRAY[a.client_id, a.client_host], true)
  FROM organisations WHERE id = a.org_id)`;

/** Whether the authorization `a` opens anything just now. */
export const isInForce = `(a.expires_at > now() AND ${isPermitted} AND EXISTS (
  SELECT FROM users WHERE id = a.member_id AND suspended_at IS NULL
    AND coalesce(sign_in_due_at > now(), true)))`;
