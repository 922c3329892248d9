import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import { GangwayError } from '#contracts';
import { parse } from '#server';
import { ApiTokens, type NewToken } from '../../identity/api-tokens/api-tokens.ts';
import { emailAddress, label, slug } from '../../identity/organisations/names.ts';
import { OrganisationStore } from '../../identity/organisations/organisation.store.ts';
import { ProjectRegister } from '../../identity/organisations/project-register.ts';
import { Departures } from '../../identity/people/departures.ts';
import { Members } from '../../identity/people/members.ts';
import type { OneTimeLink } from '../../identity/people/people.types.ts';
import { UserStore } from '../../identity/people/user.store.ts';
import { SsoRequirements } from '../../identity/sign-in/sso-requirements.ts';
import { AuditLog } from '../../oversight/audit/audit-log.ts';
import { Database } from '../../platform/database/database.ts';
import { Actor } from '../../platform/permissions/actor.ts';

const creation = z.object({ slug, name: label.optional(), admin: emailAddress, project: slug });

/** Gives an organisation its first admin, or a new one when all are locked out. No API does this. */
@Injectable()
export class FirstAdmins {
  constructor(
    private readonly database: Database,
    private readonly audit: AuditLog,
    private readonly projects: ProjectRegister,
    private readonly members: Members,
    private readonly departures: Departures,
    private readonly organisations: OrganisationStore,
    private readonly users: UserStore,
    private readonly tokens: ApiTokens,
    private readonly requirements: SsoRequirements,
  ) {}

  createOrganisation(input: z.input<typeof creation>): Promise<OneTimeLink> {
    const { slug, name = slug, admin, project } = parse(creation, input);
    return this.database.transaction(async () => {
      const orgId = await this.organisations.create(slug, name);
      if (!orgId) {
        throw new GangwayError(
          'conflict',
          `There is an organisation "${slug}" already. Choose another slug, or get a new link with \`gangway org admin\`.`,
        );
      }
      const operator = Actor.operator(orgId);
      await this.audit.admin(operator, { action: 'organisation.create', target: name });
      await this.projects.create(operator, project);
      return (await this.members.invite(operator, admin, { orgAdmin: true })).link;
    });
  }

  /** Lets a script go on where nobody has signed in yet. */
  async adminToken(orgSlug: string, name: string, expiresAt?: Date): Promise<NewToken> {
    const { id } = await this.organisations.bySlug(orgSlug);
    return this.tokens.createService(Actor.operator(id), null, {
      name,
      scopes: ['admin'],
      expiresAt,
    });
  }

  /** Invites the person if they are new, and otherwise gives a link that resets their password. */
  appoint(orgSlug: string, address: string): Promise<OneTimeLink> {
    const { email } = parse(z.object({ email: emailAddress }), { email: address });
    return this.database.transaction(async () => {
      const organisation = await this.organisations.bySlug(orgSlug);
      const operator = Actor.operator(organisation.id);
      // The link sets a password, and the identity provider may be what has locked them out.
      await this.requirements.lift(operator);
      const user = await this.users.findBy({ orgId: organisation.id, kind: 'member', email });
      if (!user) return (await this.members.invite(operator, email, { orgAdmin: true })).link;
      if (user.suspendedAt) await this.departures.resume(operator, user.id);
      await this.members.update(operator, user.id, { orgAdmin: true });
      return (await this.members.resetLink(operator, user.id)).link;
    });
  }
}
