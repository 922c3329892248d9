import { Body, Controller, Get, Header, HttpCode, Inject, Post } from '@nestjs/common';
import { z } from 'zod';
import { GangwayError, type TokenReply, type WebSession } from '#contracts';
import { parse, SETTINGS, type Settings } from '#server';
import { Principals, type Subject } from '../../projects/callers/principals.ts';
import type { Actor } from '../../platform/permissions/actor.ts';
import { Allow, CurrentActor } from '../../platform/permissions/allow.ts';
import { Database } from '../../platform/database/database.ts';
import { Projects } from '../../projects/resources/projects.ts';
import { OrganisationEntity } from '../../identity/organisations/organisation.entity.ts';
import { ProjectEntity } from '../../identity/organisations/project.entity.ts';
import { UserEntity } from '../../identity/people/user.entity.ts';
import { RuntimeTokens } from '../../identity/runtime-tokens/runtime-tokens.ts';

const name = z.string().regex(/^[^\0]+$/);
const tokenRequest = z.strictObject({ project: name, mockUser: name.optional() });

/** What the web app asks with a member's cookie. */
@Allow('member')
@Controller('/v1/session')
export class SessionController {
  constructor(
    @Inject(SETTINGS) private readonly settings: Settings,
    private readonly database: Database,
    private readonly projects: Projects,
    private readonly principals: Principals,
    private readonly tokens: RuntimeTokens,
  ) {}

  @Get()
  @Header('cache-control', 'no-store')
  async read(@CurrentActor() actor: Actor): Promise<WebSession> {
    const { id, email, name, orgAdmin, aiAccess } = actor.member!;
    const organisation = await this.database
      .repository(OrganisationEntity)
      .findOneByOrFail({ id: actor.orgId });
    const rows = await this.database
      .repository(ProjectEntity)
      .find({ where: { orgId: actor.orgId }, order: { createdAt: 'ASC' } });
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
    if (actor.token) {
      throw new GangwayError(
        'forbidden',
        'This is for browsers. A runtime takes a personal token directly.',
      );
    }
    const { project: slug, mockUser } = parse(tokenRequest, body);
    const project = await this.database
      .repository(ProjectEntity)
      .findOneBy({ orgId: actor.orgId, slug });
    if (!project)
      throw new GangwayError('not_found', `Your organisation has no project "${slug}".`);
    const sub = mockUser === undefined ? actor.member!.id : await this.mockUserId(actor, mockUser);
    const subject: Subject = {
      sub,
      org: actor.orgId,
      project: project.id,
      scopes: ['chat'],
      credential: actor.credential,
    };
    const { barred } = await this.principals.of(subject);
    if (barred) throw barred;
    return this.tokens.issue(subject);
  }

  private async mockUserId({ orgId }: Actor, email: string): Promise<string> {
    const users = this.database.repository(UserEntity);
    const user =
      this.settings.dev &&
      (await users.findOneBy({ orgId, kind: 'mock', email: email.toLowerCase() }));
    if (!user) {
      throw new GangwayError(
        'not_found',
        `${email} is not a mock user. They come from gangway.yaml, under gangway dev.`,
      );
    }
    return user.id;
  }
}
