import type { Time } from './json.ts';
import type { GrantState } from './connections.ts';

/** An embedded user as their host knows them. With no customer, it is the user who has none. */
export interface EmbeddedUserRef {
  external_user_id: string;
  customer_id?: string;
}

/** `GET /v1/orgs/{org}/projects/{project}/users` */
export interface EmbeddedUserQuery {
  customer_id?: string;
  /** Text to look for in either id, in any case. */
  search?: string;
  limit?: number;
  cursor?: string;
}

export interface EmbeddedUserList {
  users: {
    /** `.user.id`, and the user's id in audit records. */
    id: string;
    external_user_id: string;
    customer_id: string | null;
    suspended: boolean;
    created_at: Time;
    connections: { connector: string; state: GrantState; connected_at: Time }[];
  }[];
  next_cursor?: string;
}
