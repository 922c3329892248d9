import type { JsonObject } from '#contracts';
import type { Actor } from '../../platform/permissions/actor.ts';
import type { Selection } from './paths.ts';
import type { ResourceType } from './schemas.ts';
import type { Found, Query, ScimRow } from './scim.store.ts';

/** One resource, with its attributes as the directory sees them. */
export type Stored = ScimRow & { document: JsonObject };

/** Gives a resource's next attributes from its present ones. It is called under the organisation's lock. */
export type Change = (current: JsonObject) => JsonObject;

/** The users or the groups of an organisation. */
export interface Collection {
  readonly type: ResourceType;
  find(orgId: string, query: Query, selection: Selection): Promise<Found<Stored>>;
  /** Gives the new id. */
  create(actor: Actor, document: JsonObject): Promise<string>;
  update(actor: Actor, id: string, change: Change): Promise<void>;
  delete(actor: Actor, id: string): Promise<void>;
}
