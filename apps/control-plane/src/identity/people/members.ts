import { Injectable } from '@nestjs/common';
import { In } from 'typeorm';
import { z } from 'zod';
import { GangwayError } from '#contracts';
import { parse } from '#server';
import { AuditLog } from '../../oversight/audit/audit-log.ts';
import type { Actor } from '../../platform/permissions/actor.ts';
import { Changes } from '../../platform/changes/changes.ts';
import { Database } from '../../platform/database/database.ts';
import { SignInLinks } from './sign-in-links.ts';
import { emailAddress } from '../organisations/names.ts';
import { ProjectAdminEntity, ProjectEntity } from '../organisations/project.entity.ts';
import { Directory } from './directory.ts';
import { keepingAnAdmin } from './last-admin.ts';
import type { OneTimeLink, Person, PersonInput } from './people.types.ts';
import { personInput, type PersonValues, unionSql } from './person-input.ts';
import { releaseFromProvider } from './provider-groups.ts';
import { RemovalEntity } from './removal.entity.ts';

export interface PersonWithLink {
  person: Person;
  link: OneTimeLink;
}

/** Invites members, and sets their roles, groups and attributes. */
@Injectable()
export class Members {
  constructor(
    private readonly database: Database,
    private readonly changes: Changes,
    private readonly audit: AuditLog,
    private readonly directory: Directory,
    private readonly links: SignInLinks,
  ) {}

  /**
   * Inviting someone again, before they have signed in, replaces their link. It takes no group or
   * attribute away, as rules may restrict by them.
   */
  invite(actor: Actor, address: string, input: PersonInput): Promise<PersonWithLink> {
    const { email } = parse(z.object({ email: emailAddress }), { email: address });
    const values = parse(personInput, input);
    const { orgId } = actor;
    return keepingAnAdmin(this.database, orgId, async () => {
      const [user] = await this.database.query<{
        id: string;
        groups: string[];
        attributes: object;
      }>(
        `INSERT INTO users (org_id, kind, email, invited) VALUES ($1, 'member', $2, true)
         ON CONFLICT (org_id, kind, email) DO UPDATE SET invited = true WHERE users.invited
         RETURNING id, assigned_groups AS groups, attributes::json`,
        [orgId, email],
      );
      if (!user) {
        throw new GangwayError(
          'conflict',
          `${email} is a member already. If they cannot sign in, make them a password reset link.`,
        );
      }
      await this.database.repository(RemovalEntity).delete({ orgId, email });
      const merged = parse(personInput, {
        ...values,
        groups: values.groups && [...new Set([...user.groups, ...values.groups])],
        attributes: values.attributes && { ...user.attributes, ...values.attributes },
      });
      const person = await this.apply(actor, user.id, merged, 'person.invite');
      return { person, link: await this.links.issue(actor, person) };
    });
  }

  update(actor: Actor, id: string, input: PersonInput): Promise<Person> {
    const values = parse(personInput, input);
    return keepingAnAdmin(this.database, actor.orgId, async () => {
      const person = await this.directory.member(actor.orgId, id);
      return this.apply(actor, person.id, values, 'person.update');
    });
  }

  resetLink(actor: Actor, id: string): Promise<PersonWithLink> {
    return this.database.transaction(async () => {
      const person = await this.directory.member(actor.orgId, id);
      await this.audit.admin(actor, { action: 'person.reset_link', target: person.email });
      return { person, link: await this.links.issue(actor, person) };
    });
  }

  private async apply(
    actor: Actor,
    userId: string,
    values: PersonValues,
    action: string,
  ): Promise<Person> {
    const { orgId } = actor;
    const { name, orgAdmin, aiAccess, attributes, groups, adminOf } = values;
    await this.database.query(
      `UPDATE users SET name = coalesce($2, name), org_admin = coalesce($3, org_admin),
         ai_access = coalesce($4, ai_access), attributes = coalesce($5, attributes) WHERE id = $1`,
      [userId, name, orgAdmin, aiAccess, attributes && JSON.stringify(attributes)],
    );
    if (groups) {
      await this.database.query(
        `UPDATE users SET assigned_groups = $2, groups = ${unionSql('$2', 'provider_groups')} WHERE id = $1`,
        [userId, [...new Set(groups)].sort()],
      );
      await releaseFromProvider(this.database, orgId);
    }
    if (adminOf) await this.setAdminOf(orgId, userId, adminOf);
    if (orgAdmin === false) await this.links.cancelIssuedBy(userId);

    const person = await this.directory.member(orgId, userId);
    await this.audit.admin(actor, { action, target: person.email, detail: values });
    await this.changes.record({ type: 'user', orgId, userId });
    return person;
  }

  private async setAdminOf(orgId: string, userId: string, slugs: string[]): Promise<void> {
    const projects = await this.database
      .repository(ProjectEntity)
      .findBy({ orgId, slug: In(slugs) });
    const known = new Set(projects.map(({ slug }) => slug));
    const unknown = slugs.find((slug) => !known.has(slug));
    if (unknown !== undefined) {
      throw new GangwayError('not_found', `Your organisation has no project "${unknown}".`);
    }
    const admins = this.database.repository(ProjectAdminEntity);
    await admins.delete({ userId });
    await admins.insert(projects.map(({ id }) => ({ orgId, userId, projectId: id })));
  }
}
