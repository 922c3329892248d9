import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import { GangwayError, runtimeScopes, tokenPrefix } from '#contracts';
import { hashToken, newToken } from '#crypto';
import { parse } from '#server';
import { AuditLog } from '../../oversight/audit/audit-log.ts';
import type { Actor } from '../../platform/permissions/actor.ts';
import { type ApiScope, ApiTokenEntity } from './api-token.entity.ts';
import { Changes } from '../../platform/changes/changes.ts';
import { Database } from '../../platform/database/database.ts';
import { type Page, type PageArgs, readPage } from '../../platform/graphql/pages.ts';
import { isUuid, label } from '../organisations/names.ts';
import { ProjectEntity } from '../organisations/project.entity.ts';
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
const serviceInput = tokenInput('a service token', ['admin', 'tokens']);
const personalInput = tokenInput('a personal token', ['admin', ...runtimeScopes]);

export interface NewToken {
  token: ApiToken;
  secret: string;
}

/** Which tokens to list. `userId: null` means service tokens. */
type Holder = { userId: string | null; projectId?: string };

@Injectable()
export class ApiTokens {
  constructor(
    private readonly database: Database,
    private readonly changes: Changes,
    private readonly audit: AuditLog,
  ) {}

  list(orgId: string, { userId, projectId }: Holder, page: PageArgs): Promise<Page<ApiToken>> {
    return readPage<ApiToken>(
      page,
      ({ id, name }) => id + name,
      (limit, after = '') =>
        userId !== null && !isUuid(userId)
          ? []
          : this.select(
              `t.org_id = $1 AND (t.user_id = $2 OR $2 IS NULL AND t.user_id IS NULL)
               AND ($3::uuid IS NULL OR t.project_id = $3) AND (t.name, t.id::text) > ($4, $5)
               ORDER BY t.name, t.id::text LIMIT $6`,
              [orgId, userId, projectId, after.slice(36), after.slice(0, 36), limit],
            ),
    );
  }

  createService(actor: Actor, projectId: string | null, input: TokenInput): Promise<NewToken> {
    return this.create(actor, { ...parse(serviceInput, input), projectId, userId: null });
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
    // Or else a token for the admin API would open its member's conversations and grants.
    const beyond = scopes.find((scope) => actor.token?.scopes.includes(scope) === false);
    if (beyond) {
      throw new GangwayError(
        'invalid_request',
        `A token without the ${beyond} scope cannot give it. Make this one in the browser.`,
      );
    }
    const projects = this.database.repository(ProjectEntity);
    const project =
      slug === undefined ? undefined : await projects.findOneBy({ orgId: actor.orgId, slug });
    if (project === null)
      throw new GangwayError('not_found', `Your organisation has no project "${slug}".`);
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
      const tokens = this.database.repository(ApiTokenEntity);
      const token = isUuid(id) && (await tokens.findOneBy({ id, orgId }));
      if (!token || !mayRevoke(actor, token)) {
        throw new GangwayError('not_found', 'There is no such token among those that you manage.');
      }
      await tokens.delete({ id });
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
      const { identifiers } = await this.database.repository(ApiTokenEntity).insert({
        ...values,
        expiresAt,
        orgId: actor.orgId,
        createdBy: actor.label,
        tokenHash: hashToken(secret),
      });
      const detail = { kind: userId ? 'personal' : 'service', scopes, expiresAt };
      await this.audit.admin(actor, {
        action: 'token.create',
        target: name,
        projectId: projectId ?? undefined,
        detail,
      });
      const [token] = await this.select('t.id = $1', [identifiers[0]!.id]);
      return { token: token!, secret };
    });
  }

  private select(where: string, values: unknown[]): Promise<ApiToken[]> {
    return this.database.query(
      `SELECT t.id, t.name, t.scopes, t.created_by, t.created_at, t.expires_at, t.last_used_at,
         p.slug AS project, u.email AS owner
       FROM api_tokens t LEFT JOIN projects p ON p.id = t.project_id LEFT JOIN users u ON u.id = t.user_id
       WHERE ${where}`,
      values,
    );
  }
}

function mayRevoke(actor: Actor, { id, userId, projectId }: ApiTokenEntity): boolean {
  if (actor.managesOrganisation || actor.token?.id === id) return true;
  if (userId) return actor.managesSelf && actor.member?.id === userId;
  return projectId !== null && actor.managesProject(projectId);
}
