/** The `Member` of a row's `user_id`, or null while they are suspended or their sign-in has lapsed. */
export const memberJson = `(
  SELECT json_build_object(
    'id', u.id, 'email', u.email, 'name', u.name, 'orgAdmin', u.org_admin, 'aiAccess', u.ai_access,
    'adminOf', ARRAY(SELECT project_id FROM project_admins WHERE user_id = u.id))
  FROM users u WHERE u.id = user_id AND u.suspended_at IS NULL
    AND coalesce(u.sign_in_due_at > now(), true)) AS member`;
