/** A `mock` user is a person under `gangway dev`, and exists nowhere else. */
export type UserKind = 'member' | 'mock' | 'embedded' | 'anonymous';

/** `.user` in templates and policies. */
export interface UserAttributes {
  id: string;
  email?: string;
  domain?: string;
  name?: string;
  customer?: string;
  groups: string[];
  admin: boolean;
  embed: boolean;
  [custom: string]: unknown;
}

/** Attributes that Gangway derives, and that no host, admin or file can set. */
export const reservedAttributes = ['id', 'embed', 'customer', 'domain'] as const;

/** Builds `.user` from what Gangway knows of a person and what was said about them. */
export function userAttributes(
  known: { id: string; embed: boolean; customer?: string | null },
  given: Record<string, unknown>,
): UserAttributes {
  const { email, name, groups, admin, ...rest } = given;
  const custom = Object.entries(rest).filter(
    ([key, value]) => value != null && !reservedAttributes.some((reserved) => reserved === key),
  );
  const user: UserAttributes = {
    ...Object.fromEntries(custom),
    id: known.id,
    embed: known.embed,
    admin: admin === true,
    groups: Array.isArray(groups) ? groups.map(String) : [],
  };
  if (known.customer) user.customer = known.customer;
  if (typeof name === 'string') user.name = name;
  if (typeof email === 'string' && email) {
    user.email = email.toLowerCase();
    if (email.includes('@')) user.domain = user.email.slice(user.email.lastIndexOf('@') + 1);
  }
  return user;
}
