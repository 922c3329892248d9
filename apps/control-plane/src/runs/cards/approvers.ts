import { Injectable } from '@nestjs/common';
import { type Approvers as Needed, GangwayError } from '#contracts';
import { approverConditions, conditionsMet } from '#policy';
import { inTurns } from '#server';
import { UserStore } from '../../identity/people/user.store.ts';
import type { Principal } from '../../platform/permissions/principal.ts';
import { Permits } from '../../projects/callers/permits.ts';
import { attributesOf, Principals } from '../../projects/callers/principals.ts';

/** Who may decide other people's calls, by the policy and the attributes of this moment. */
@Injectable()
export class Approvers {
  constructor(
    private readonly permits: Permits,
    private readonly principals: Principals,
    private readonly users: UserStore,
  ) {}

  /** The ids of the project's conditions that a user meets. */
  async metBy(principal: Principal): Promise<string[]> {
    if (principal.barred || principal.kind === 'anonymous') return [];
    const { resources, env } = await this.permits.projectOf(principal);
    return conditionsMet(approverConditions(resources), { user: principal.user, env });
  }

  /** Whether an approval still counts. Of an embedded user, only the standing is stored. */
  async stillMeets(caller: Principal, userId: string, ids: string[]): Promise<boolean> {
    const approver = await this.colleague(caller, userId);
    if (!approver || approver.kind === 'embedded') return approver !== undefined;
    const met = await this.metBy(approver);
    return ids.every((id) => met.includes(id));
  }

  /**
   * The ids of the members who could decide a call. Fails if it could never be approved. For an
   * embedded caller there are none, since only the host knows its users' attributes.
   */
  async candidates(caller: Principal, needed: Needed[]): Promise<string[]> {
    if (caller.kind === 'embedded') return [];
    // A visitor could be the approver, who has only left their name out.
    if (caller.kind === 'anonymous') {
      throw new GangwayError(
        'forbidden',
        "This call needs another person's approval, which a visitor cannot ask for, so it did not run. Sign in first.",
      );
    }
    const project = await this.permits.projectOf(caller);
    const conditions = new Map(
      [...approverConditions(project.resources)].filter(([id]) =>
        needed.some((one) => one.id === id),
      ),
    );
    const everyone = { search: '', after: '', limit: undefined };
    const people = await this.users.withAiAccess(project, everyone);
    const found = new Map<string, string[]>();
    for await (const person of inTurns([caller.orgId], people)) {
      if (person.id === caller.userId) continue;
      const met = conditionsMet(conditions, { user: attributesOf(person), env: project.env });
      if (met.length > 0 && (await this.colleague(caller, person.id))) found.set(person.id, met);
    }
    const met = new Set([...found.values()].flat());
    const lacking = needed.find(({ id }) => !met.has(id));
    if (lacking) {
      throw new GangwayError(
        'forbidden',
        `This call needs the approval of ${lacking.who}, and there is no other person who can give it, so it did not run. Ask an admin to name an approver.`,
      );
    }
    return [...found.keys()];
  }

  /** Another user of the caller's project, unless they are gone or barred. */
  private async colleague(caller: Principal, sub: string): Promise<Principal | undefined> {
    const subject = { sub, org: caller.orgId, project: caller.projectId, scopes: [] };
    const found = await this.principals.of(subject).catch((error: unknown) => {
      if (error instanceof GangwayError && error.code === 'unauthenticated') return undefined;
      throw error;
    });
    return found?.barred ? undefined : found;
  }
}
