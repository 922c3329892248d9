import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import { GangwayError, runtimeScopes, tokenPrefix } from '#contracts';
import { newToken } from '#crypto';
import { parse } from '#server';
import { AuditLog } from '../../oversight/audit/audit-log.ts';
import { Changes } from '../../platform/changes/changes.ts';
import { Database } from '../../platform/database/database.ts';
import type { Actor, ApiScope } from '../../platform/permissions/actor.ts';
import { label } from '../organisations/names.ts';
import { ProjectStore } from '../organisations/project.store.ts';
import { ApiTokenEntity } from './api-token.entity.ts';
import { ApiTokenStore } from './api-token.store.ts';
import type { ApiToken, TokenInput } from './api-tokens.types.ts';

const dayMs = 24 * 3600 * 1000;
const personalDays = { usual: 90, most: 366 };

const tokenInput = (kind: string, allowed: [ApiScope, ...ApiScope[]]) =>
  z.object({
    name: label,
    scopes: z
      .array(z.enum(allowed, `${kind} can have only ${allowed.join(', ')}`))
      .min(1, 'name at least one')
      .transform((scopes) => [...new Set(scopes)]),
    expiresAt: z
      .date()
      .refine((date) => date.getTime() > Date.now(), 'must be in the future')
      .nullish(),
  });
const serviceInput = tokenInput('a service token', ['admin', 'tokens', 'scim']);
const personalInput = tokenInput('a personal token', ['admin', ...runtimeScopes]);

export interface NewToken {
  token: ApiToken;
  secret: string;
}

@Injectable()
export class ApiTokens {
  constructor(
    private readonly database: Database,
    private readonly changes: Changes,
    private readonly audit: AuditLog,
    private readonly store: ApiTokenStore,
    private readonly projects: ProjectStore,
  ) {}

  async createService(
    actor: Actor,
    projectId: string | null,
    input: TokenInput,
  ): Promise<NewToken> {
    const values = parse(serviceInput, input);
    if (values.scopes.includes('scim') && (projectId || values.scopes.length > 1)) {
      throw new GangwayError(
        'invalid_request',
        'A token with the scim scope is for the whole organisation, and can have no other scope.',
      );
    }
    return this.create(actor, { ...values, projectId, userId: null });
  }

  async createPersonal(
    actor: Actor,
    slug: string | undefined,
    input: TokenInput,
  ): Promise<NewToken> {
    const { name, scopes, expiresAt } = parse(personalInput, input);
    if (expiresAt && expiresAt.getTime() > Date.now() + personalDays.most * dayMs) {
      throw new GangwayError(
        'invalid_request',
        `A personal token lasts ${personalDays.most} days at most.`,
      );
    }
    if (slug === undefined && scopes.some((scope) => scope !== 'admin')) {
      throw new GangwayError(
        'invalid_request',
        'The chat, invoke and mcp scopes are for one project. Give `project`.',
      );
    }
    // Otherwise a token for the admin API could make one that opens its member's conversations and grants.
    const beyond = scopes.find((scope) => actor.token?.scopes.includes(scope) === false);
    if (beyond) {
      throw new GangwayError(
        'invalid_request',
        `A token without the ${beyond} scope cannot give it. Make this one in the browser.`,
      );
    }
    const project = slug === undefined ? undefined : await this.projects.bySlug(actor.orgId, slug);
    return this.create(actor, {
      name,
      scopes,
      expiresAt: expiresAt ?? new Date(Date.now() + personalDays.usual * dayMs),
      projectId: project?.id ?? null,
      userId: actor.member!.id,
    });
  }

  revoke(actor: Actor, id: string): Promise<void> {
    const { orgId } = actor;
    return this.database.transaction(async () => {
      const token = await this.store.find(orgId, id);
      if (!token || !mayRevoke(actor, token)) {
        throw new GangwayError('not_found', 'There is no such token among those that you manage.');
      }
      await this.store.delete({ id });
      await this.audit.admin(actor, {
        action: 'token.revoke',
        target: token.name,
        projectId: token.projectId ?? undefined,
      });
      const { userId } = token;
      await this.changes.record(
        userId ? { type: 'user', orgId, userId } : { type: 'organisation', orgId },
      );
    });
  }

  private create(
    actor: Actor,
    values: TokenInput & Pick<ApiTokenEntity, 'projectId' | 'userId'>,
  ): Promise<NewToken> {
    const { name, scopes, projectId, userId } = values;
    const secret = newToken(userId ? tokenPrefix.personal : tokenPrefix.service);
    const ends = [values.expiresAt, actor.token?.expiresAt].flatMap((end) => end?.getTime() ?? []);
    const expiresAt = ends.length ? new Date(Math.min(...ends)) : null;
    return this.database.transaction(async () => {
      const row = { ...values, expiresAt, orgId: actor.orgId, createdBy: actor.label };
      const token = await this.store.save(row, secret);
      const detail = { kind: userId ? 'personal' : 'service', scopes, expiresAt };
      await this.audit.admin(actor, {
        action: 'token.create',
        target: name,
        projectId: projectId ?? undefined,
        detail,
      });
      return { token, secret };
    });
  }
}

function mayRevoke(actor: Actor, { id, userId, projectId }: ApiTokenEntity): boolean {
  if (actor.managesOrganisation || actor.token?.id === id) return true;
  if (userId) return actor.managesSelf && actor.member?.id === userId;
  return projectId !== null && actor.managesProject(projectId);
}
