import { Body, Controller, Get, Header, HttpCode, Inject, Post } from '@nestjs/common';
import { z } from 'zod';
import type { TokenReply, WebSession } from '#contracts';
import { parse, type Settings, SETTINGS } from '#server';
import { OrganisationStore } from '../../identity/organisations/organisation.store.ts';
import { ProjectStore } from '../../identity/organisations/project.store.ts';
import { RuntimeTokens } from '../../identity/runtime-tokens/runtime-tokens.ts';
import type { Actor } from '../../platform/permissions/actor.ts';
import { Allow, CurrentActor } from '../../platform/permissions/allow.ts';
import type { Subject } from '../../platform/permissions/principal.ts';
import { Principals } from '../../projects/callers/principals.ts';
import { Projects } from '../../projects/resources/projects.ts';
import { browserUser, BrowserUsers, typedName } from './browser-users.ts';

const tokenRequest = z.strictObject({
  project: typedName,
  ...browserUser,
  invoke: z.boolean().optional(),
});

/** What the web app asks with a member's cookie. */
@Allow('member')
@Controller('/v1/session')
export class SessionController {
  constructor(
    @Inject(SETTINGS) private readonly settings: Settings,
    private readonly organisations: OrganisationStore,
    private readonly projectStore: ProjectStore,
    private readonly users: BrowserUsers,
    private readonly projects: Projects,
    private readonly principals: Principals,
    private readonly tokens: RuntimeTokens,
  ) {}

  @Get()
  @Header('cache-control', 'no-store')
  async read(@CurrentActor() actor: Actor): Promise<WebSession> {
    const { id, email, name, orgAdmin, aiAccess } = actor.member!;
    const organisation = await this.organisations.get(actor.orgId);
    const rows = await this.projectStore.oldestFirst(actor.orgId);
    const projects = await Promise.all(rows.map((row) => this.projects.state(row)));
    const mockUsers = (projects[0]?.settings.mockUsers ?? []).map((user) => ({
      email: user.email.toLowerCase(),
      name: typeof user.name === 'string' ? user.name : undefined,
    }));
    return {
      user: { id, email, name: name ?? email, orgAdmin },
      organisation: { slug: organisation.slug, name: organisation.name },
      projects: projects.map(({ id, slug, displayName }) => ({
        slug,
        displayName,
        admin: actor.managesProject(id),
        aiAccess,
      })),
      dev: this.settings.dev && { mockUsers },
    };
  }

  @Post('runtime-token')
  @HttpCode(200)
  @Header('cache-control', 'no-store')
  async runtimeToken(@CurrentActor() actor: Actor, @Body() body: unknown): Promise<TokenReply> {
    const sub = await this.users.idOf(actor, body);
    const { project: slug, invoke } = parse(tokenRequest, body);
    const project = await this.projectStore.bySlug(actor.orgId, slug);
    const subject: Subject = {
      sub,
      org: actor.orgId,
      project: project.id,
      scopes: invoke ? ['chat', 'invoke'] : ['chat'],
      credential: actor.credential,
    };
    const { barred } = await this.principals.of(subject);
    if (barred) throw barred;
    return this.tokens.issue(subject);
  }
}
