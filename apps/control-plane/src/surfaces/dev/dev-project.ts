import { Inject, Injectable } from '@nestjs/common';
import type { Problem, ResourceSource } from '#contracts';
import { type Settings, SETTINGS } from '#server';
import { Catalog } from '../../connections/catalog/catalog.ts';
import { ApiTokenStore } from '../../identity/api-tokens/api-token.store.ts';
import { OrganisationStore } from '../../identity/organisations/organisation.store.ts';
import { ProjectStore } from '../../identity/organisations/project.store.ts';
import { UserStore } from '../../identity/people/user.store.ts';
import { Changes } from '../../platform/changes/changes.ts';
import { ProblemsError } from '../../platform/graphql/problems-error.ts';
import { Actor } from '../../platform/permissions/actor.ts';
import type { ProjectRef } from '../../platform/permissions/allow.ts';
import { Documents } from '../../connections/documents/documents.ts';
import { Deploys } from '../../projects/edits/deploys.ts';
import { Events } from '../../platform/events/events.ts';
import { projectEdited } from '../../projects/edits/resource-writer.ts';
import type { ProjectState } from '../../projects/resources/project-state.ts';
import { Projects } from '../../projects/resources/projects.ts';

export interface DevSetup {
  org: string;
  project: string;
  serviceToken: string;
  adminToken: string;
}

export interface DevFolder {
  sources: ResourceSource[];
  /** The OpenAPI files that they name, by digest. */
  documents: Map<string, Uint8Array>;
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
    private readonly organisations: OrganisationStore,
    private readonly projects: ProjectStore,
    private readonly users: UserStore,
    private readonly tokens: ApiTokenStore,
    private readonly changes: Changes,
    private readonly deploys: Deploys,
    private readonly documents: Documents,
    private readonly catalog: Catalog,
    private readonly states: Projects,
    events: Events,
  ) {
    if (settings.dev) events.on(projectEdited, ({ after }) => this.keepMockUsers(after));
  }

  /** Whom the sign-in link signs in. */
  get developer(): { id: string; orgId: string } | undefined {
    const actor = this.opened?.actor;
    return actor?.member && { id: actor.member.id, orgId: actor.orgId };
  }

  async open(setup: DevSetup): Promise<void> {
    await this.organisations.create(setup.org, 'Local development');
    const { id: orgId } = await this.organisations.bySlug(setup.org);
    await this.projects.create(orgId, setup.project);
    const { id: projectId } = await this.projects.bySlug(orgId, setup.project);
    const userId = await this.users.save({
      ...developer,
      orgId,
      kind: 'member',
      orgAdmin: true,
      suspendedAt: null,
    });
    await this.tokens.save(
      { orgId, projectId, userId: null, name: 'dev host', scopes: ['tokens'] },
      setup.serviceToken,
    );
    await this.tokens.save(
      { orgId, projectId: null, userId, name: 'dev admin', scopes: ['admin'] },
      setup.adminToken,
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
    for (const [digest, bytes] of folder.documents)
      await this.documents.keep(project, digest, bytes);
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

  async relist(slug: string): Promise<void> {
    const project = await this.states.state(this.opened!.project);
    const connector = project.connectors.get(slug);
    if (connector && project.isLive(connector)) await this.catalog.relist(project, connector);
  }

  /** A mock user who is taken out of the file loses access, but keeps their grants and conversations for a return. */
  private async keepMockUsers({ orgId, settings }: ProjectState): Promise<void> {
    await this.users.update({ orgId, kind: 'mock' }, { aiAccess: false });
    for (const { email, name, groups, ...attributes } of settings.mockUsers) {
      const person = {
        email: email.toLowerCase(),
        name: typeof name === 'string' ? name : null,
        groups: Array.isArray(groups) ? groups.map(String) : [],
      };
      await this.users.save({ orgId, kind: 'mock', aiAccess: true, attributes, ...person });
    }
    await this.changes.record({ type: 'organisation', orgId });
  }
}
