import { Injectable } from '@nestjs/common';
import { GangwayError } from '#contracts';
import { Database } from '../../platform/database/database.ts';
import { OrganisationStore } from '../organisations/organisation.store.ts';
import { MemberStore } from './member.store.ts';

@Injectable()
export class LastAdmin {
  constructor(
    private readonly database: Database,
    private readonly organisations: OrganisationStore,
    private readonly members: MemberStore,
  ) {}

  /**
   * Makes a change in a transaction, and undoes it if it takes away the organisation's last admin who
   * can sign in. The lock keeps two admins from removing each other at once.
   */
  keep<Result>(orgId: string, change: () => Promise<Result>): Promise<Result> {
    return this.database.transaction(async () => {
      await this.organisations.lock(orgId);
      const before = await this.members.countAdmins(orgId);
      const result = await change();
      const after = await this.members.countAdmins(orgId);
      // Until the first admin has accepted, their invitation is all that the organisation has.
      if ((before.signedIn && !after.signedIn) || (before.all && !after.all)) {
        throw new GangwayError(
          'conflict',
          "This is the organisation's last admin. First make someone else an admin, who has signed in.",
        );
      }
      return result;
    });
  }
}
