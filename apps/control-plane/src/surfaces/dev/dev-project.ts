import { Inject, Injectable } from '@nestjs/common';
import type { Problem, ResourceSource } from '#contracts';
import { hashToken } from '#crypto';
import { SETTINGS, type Settings } from '#server';
import { Actor } from '../../platform/permissions/actor.ts';
import type { ProjectRef } from '../../platform/permissions/allow.ts';
import { ApiTokenEntity } from '../../identity/api-tokens/api-token.entity.ts';
import { Catalog } from '../../connections/catalog/catalog.ts';
import { Changes } from '../../platform/changes/changes.ts';
import { Database } from '../../platform/database/database.ts';
import { Deploys } from '../../projects/edits/deploys.ts';
import { ProblemsError } from '../../platform/graphql/problems-error.ts';
import type { ProjectState } from '../../projects/resources/project-state.ts';
import { ResourceWriter } from '../../projects/edits/resource-writer.ts';
import { UserEntity } from '../../identity/people/user.entity.ts';

export interface DevSetup {
  org: string;
  project: string;
  serviceToken: string;
  adminToken: string;
}

export interface DevFolder {
  sources: ResourceSource[];
  /** A null removes a variable that `.env` used to hold. */
  variables: Record<string, string | null>;
  /** The files that have just been saved. */
  saved: string[];
}

const developer = { email: 'developer@localhost', name: 'Developer' };

/** The one organisation and project of `gangway dev`, kept in step with a folder. */
@Injectable()
export class DevProject {
  private opened?: { project: ProjectRef; actor: Actor };

  constructor(
    @Inject(SETTINGS) settings: Settings,
    private readonly database: Database,
    private readonly changes: Changes,
    private readonly deploys: Deploys,
    private readonly catalog: Catalog,
    writer: ResourceWriter,
  ) {
    if (settings.dev) writer.onEdit(({ after }) => this.keepMockUsers(after));
  }

  /** Whom the sign-in link signs in. */
  get developer(): { id: string; orgId: string } | undefined {
    const actor = this.opened?.actor;
    return actor?.member && { id: actor.member.id, orgId: actor.orgId };
  }

  async open(setup: DevSetup): Promise<void> {
    const [ids] = await this.database.query<{ orgId: string; projectId: string; userId: string }>(
      `WITH org AS (
         INSERT INTO organisations (slug, name) VALUES ($1, 'Local development')
         ON CONFLICT (slug) DO UPDATE SET slug = excluded.slug RETURNING id
       ), project AS (
         INSERT INTO projects (org_id, slug) SELECT id, $2 FROM org
         ON CONFLICT (org_id, slug) DO UPDATE SET slug = excluded.slug RETURNING id
       ), developer AS (
         INSERT INTO users (org_id, kind, email, name, org_admin) SELECT id, 'member', $3, $4, true FROM org
         ON CONFLICT (org_id, kind, email) DO UPDATE SET org_admin = true, suspended_at = NULL RETURNING id
       ) SELECT org.id AS org_id, project.id AS project_id, developer.id AS user_id FROM org, project, developer`,
      [setup.org, setup.project, developer.email, developer.name],
    );
    const { orgId, projectId, userId } = ids!;
    await this.database.repository(ApiTokenEntity).upsert(
      [
        {
          orgId,
          projectId,
          userId: null,
          name: 'dev host',
          scopes: ['tokens'],
          tokenHash: hashToken(setup.serviceToken),
        },
        {
          orgId,
          projectId: null,
          userId,
          name: 'dev admin',
          scopes: ['admin'],
          tokenHash: hashToken(setup.adminToken),
        },
      ],
      ['tokenHash'],
    );
    const member = { ...developer, id: userId, orgAdmin: true, aiAccess: true, adminOf: [] };
    this.opened = {
      project: { id: projectId, slug: setup.project, orgId },
      actor: new Actor(orgId, member, undefined),
    };
  }

  /** Gives the problems found. After an error among them, the project is as it was. */
  async load(folder: DevFolder): Promise<Problem[]> {
    const { actor, project } = this.opened!;
    try {
      return (await this.deploys.deploy(actor, project, { ...folder, edits: 'overwrite_saved' }))
        .warnings;
    } catch (error) {
      if (error instanceof ProblemsError) return error.problems;
      throw error;
    }
  }

  /** Waits until the first discovery of each connector has ended. */
  discovered(): Promise<void> {
    return this.catalog.settled(this.opened!.project.id);
  }

  /** One who leaves the file loses access, but keeps their grants and conversations for a return. */
  private async keepMockUsers({ orgId, settings }: ProjectState): Promise<void> {
    const users = this.database.repository(UserEntity);
    await users.update({ orgId, kind: 'mock' }, { aiAccess: false });
    for (const { email, name, groups, ...attributes } of settings.mockUsers) {
      const person = {
        email: email.toLowerCase(),
        name: typeof name === 'string' ? name : null,
        groups: Array.isArray(groups) ? groups.map(String) : [],
      };
      await users.upsert({ orgId, kind: 'mock', aiAccess: true, attributes, ...person }, [
        'orgId',
        'kind',
        'email',
      ]);
    }
    await this.changes.record({ type: 'organisation', orgId });
  }
}
