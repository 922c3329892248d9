import { Injectable } from '@nestjs/common';
import {
  GangwayError,
  type RuntimeScope,
  type TokenClaims,
  type UserAttributes,
  userAttributes,
  type UserKind,
} from '#contracts';
import { credentialEnded } from '#contracts/internal';
import { Changes } from '../../platform/changes/changes.ts';
import { Database } from '../../platform/database/database.ts';
import type { UserEntity } from '../../identity/people/user.entity.ts';
import { RuntimeTokens } from '../../identity/runtime-tokens/runtime-tokens.ts';
import { Credentials } from './credentials.ts';

/** A user in a project: who a runtime acts for. */
export interface Principal {
  orgId: string;
  projectId: string;
  userId: string;
  kind: UserKind;
  user: UserAttributes;
  projectAdmin: boolean;
  scopes: RuntimeScope[];
  /** What a token for this principal says. A run keeps it, to outlive that token. */
  subject: Subject;
  /** The run whose token this is. */
  runId?: string;
  /** Why they may do nothing at present, such as a suspension or a sign-out. */
  barred?: GangwayError;
}

export type Subject = Omit<TokenClaims, 'exp' | 'run'>;

type Person = Pick<
  UserEntity,
  'id' | 'kind' | 'email' | 'name' | 'groups' | 'customerId' | 'attributes'
> & {
  projectAdmin: boolean;
};

/** `.user` for a stored user. `vouched` is what a host said in an embedded user's token. */
export function attributesOf(
  person: Person,
  vouched: Record<string, unknown> = {},
): UserAttributes {
  const { id, kind, email, name, groups, attributes, projectAdmin } = person;
  if (kind === 'embedded' || kind === 'anonymous') {
    return userAttributes({ id, embed: true, customer: person.customerId }, vouched);
  }
  const role = kind === 'member' ? { admin: projectAdmin } : {};
  return userAttributes({ id, embed: false }, { ...attributes, email, name, groups, ...role });
}

type Standing = Person & { aiAccess: boolean; suspended: string | null };

const readStanding = `
  SELECT u.id, u.kind, u.email, u.name, u.groups, u.customer_id, u.attributes::json, u.ai_access,
    u.suspended_at IS NULL AND (u.org_admin OR EXISTS (
      SELECT FROM project_admins WHERE project_id = p.id AND user_id = u.id)) AS project_admin,
    CASE WHEN o.suspended_at IS NOT NULL THEN 'This organisation'
         WHEN p.suspended_at IS NOT NULL THEN 'This project'
         WHEN u.suspended_at IS NOT NULL THEN 'Your account' END AS suspended
  FROM users u JOIN organisations o ON o.id = u.org_id JOIN projects p ON p.org_id = o.id
  WHERE u.id = $1 AND p.id = $2 AND o.id = $3 AND coalesce(u.project_id, p.id) = p.id`;

@Injectable()
export class Principals {
  private readonly standings;

  constructor(
    private readonly database: Database,
    private readonly tokens: RuntimeTokens,
    private readonly credentials: Credentials,
    changes: Changes,
  ) {
    this.standings = changes.cache<Standing | undefined>({ max: 100_000 });
  }

  async fromToken(token: string): Promise<Principal> {
    const { exp, run, ...subject } = await this.tokens.verify(token);
    return this.of(subject, run);
  }

  /** Fails with `unauthenticated` for a user who is gone. The caller must look at `barred`. */
  async of(subject: Subject, runId?: string): Promise<Principal> {
    const { sub: userId, project: projectId, org: orgId, scopes } = subject;
    const standing = await this.standings.get(
      projectId + userId,
      [orgId, projectId, userId],
      async () => {
        const [row] = await this.database.prepared<Standing>(readStanding, [
          userId,
          projectId,
          orgId,
        ]);
        return row;
      },
    );
    if (!standing)
      throw new GangwayError('unauthenticated', "This token's user or project no longer exists.");
    const user = attributesOf(standing, subject.attributes);
    // Under `gangway dev` all mock users are the developer, who may try an admin's view as one.
    const projectAdmin = standing.kind === 'mock' ? user.admin : standing.projectAdmin;
    const ended = (await this.credentials.endOf(subject)) <= Date.now();
    return {
      orgId,
      projectId,
      userId,
      kind: standing.kind,
      user,
      projectAdmin,
      scopes,
      subject,
      runId,
      barred: barOf(standing) ?? (ended ? credentialEnded() : undefined),
    };
  }
}

function barOf({ suspended, aiAccess }: Standing): GangwayError | undefined {
  if (suspended)
    return new GangwayError('forbidden', `${suspended} is suspended. An admin can lift that.`);
  return aiAccess
    ? undefined
    : new GangwayError('forbidden', 'You have no AI access. An admin can give it.');
}
