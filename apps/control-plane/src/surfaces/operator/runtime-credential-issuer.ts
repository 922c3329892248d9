import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import { GangwayError, tokenPrefix } from '#contracts';
import { newToken } from '#crypto';
import { parse } from '#server';
import {
  RuntimeCredentialStore,
  type RuntimeCredentialSummary,
} from '../../identity/credentials/runtime-credential.store.ts';
import { slug } from '../../identity/organisations/names.ts';
import { OrganisationStore } from '../../identity/organisations/organisation.store.ts';
import { Changes } from '../../platform/changes/changes.ts';
import { isUniqueViolation } from '../../platform/database/database-errors.ts';
import { Database } from '../../platform/database/database.ts';

const grace = z.object({
  grace: z
    .number('must be a number of minutes')
    .min(0)
    .max(30 * 24 * 60),
});

function unknownCredential(name: string): GangwayError {
  return new GangwayError(
    'not_found',
    `There is no runtime credential "${name}". See \`gangway runtime-credentials list\`.`,
  );
}

/** Makes, rotates and revokes the credentials that `RuntimeCredentials` recognises. */
@Injectable()
export class RuntimeCredentialIssuer {
  constructor(
    private readonly database: Database,
    private readonly changes: Changes,
    private readonly store: RuntimeCredentialStore,
    private readonly organisations: OrganisationStore,
  ) {}

  list(): Promise<RuntimeCredentialSummary[]> {
    return this.store.list();
  }

  /** Gives the secret. With no slugs, it serves every organisation. */
  async create(name: string, orgSlugs: string[] | undefined): Promise<string> {
    parse(z.object({ name: slug }), { name });
    const orgIds = new Set<string>();
    for (const orgSlug of orgSlugs ?? []) orgIds.add((await this.organisations.bySlug(orgSlug)).id);
    return this.addSecret(name, orgSlugs ? [...orgIds] : null).catch((error: unknown) => {
      if (!isUniqueViolation(error)) throw error;
      throw new GangwayError(
        'conflict',
        `There is a runtime credential "${name}" already. Rotate it, or choose another name.`,
      );
    });
  }

  /** Gives a new secret. Earlier ones go on working for a while, so that runtimes can restart in turn. */
  rotate(name: string, graceMinutes: number): Promise<string> {
    parse(grace, { grace: graceMinutes });
    return this.database.transaction(async () => {
      const current = await this.store.current(name);
      if (!current) throw unknownCredential(name);
      await this.store.expire(name, new Date(Date.now() + graceMinutes * 60_000));
      await this.changes.record({ type: 'keys' });
      return this.addSecret(name, current.orgIds);
    });
  }

  revoke(name: string): Promise<void> {
    return this.database.transaction(async () => {
      if (!(await this.store.delete(name))) throw unknownCredential(name);
      await this.changes.record({ type: 'keys' });
    });
  }

  private async addSecret(name: string, orgIds: string[] | null): Promise<string> {
    const secret = newToken(tokenPrefix.runtime);
    await this.store.add(name, orgIds, secret);
    return secret;
  }
}
