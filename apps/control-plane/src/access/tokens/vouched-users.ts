import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import { reservedAttributes, type RuntimeScope } from '#contracts';
import { nestedDeeperThan } from '#mcp';
import { UserStore } from '../../identity/people/user.store.ts';
import type { Actor } from '../../platform/permissions/actor.ts';
import type { ProjectRef } from '../../platform/permissions/allow.ts';
import type { Principal } from '../../platform/permissions/principal.ts';
import { Principals } from '../../projects/callers/principals.ts';
import { hostId } from './host-id.ts';

/** Attributes travel in the token, which must fit in a request's headers at any proxy. */
const maxAttributeBytes = 4096;
const maxNesting = 32;

const attributes = z
  .looseObject({
    email: z.string().nullish(),
    name: z.string().nullish(),
    groups: z.array(z.string()).nullish(),
    admin: z.boolean().nullish(),
    ...Object.fromEntries(
      reservedAttributes.map((name) => [
        name,
        z.never('Gangway sets this attribute itself').optional(),
      ]),
    ),
  })
  .refine((value) => !nestedDeeperThan(value, maxNesting), {
    error: `Expected JSON that is nested ${maxNesting} deep at most`,
    abort: true,
  })
  .refine(
    (value) => Buffer.byteLength(JSON.stringify(value)) <= maxAttributeBytes,
    `Expected at most ${maxAttributeBytes} bytes of JSON`,
  );

/** What a host says of one of its users. Without an id, it is an anonymous one. */
export const vouchedUser = z.strictObject({
  external_user_id: hostId.nullish(),
  customer_id: hostId.nullish(),
  attributes: attributes.nullish(),
});

@Injectable()
export class VouchedUsers {
  constructor(
    private readonly users: UserStore,
    private readonly principals: Principals,
  ) {}

  /** Adds the user if they are new, and fails if they are barred. It ends with the actor's credential. */
  async principal(
    { credential }: Actor,
    project: ProjectRef,
    user: z.output<typeof vouchedUser>,
    scopes: RuntimeScope[],
  ): Promise<Principal> {
    const customerId = user.customer_id ?? '';
    const principal = await this.principals.of({
      sub: await this.users.embeddedId(project, customerId, user.external_user_id ?? null),
      org: project.orgId,
      project: project.id,
      scopes,
      attributes: user.attributes ?? undefined,
      credential,
    });
    if (principal.barred) throw principal.barred;
    return principal;
  }
}
