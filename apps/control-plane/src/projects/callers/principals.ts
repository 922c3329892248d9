import { Injectable } from '@nestjs/common';
import { GangwayError, userAttributes, type UserAttributes } from '#contracts';
import { credentialEnded, credentialKey, credentialTags } from '#contracts/internal';
import { SessionStore } from '../../identity/credentials/session.store.ts';
import { type ProjectUser, type UserProfile, UserStore } from '../../identity/people/user.store.ts';
import { RuntimeTokens } from '../../identity/runtime-tokens/runtime-tokens.ts';
import { Changes } from '../../platform/changes/changes.ts';
import type { Principal, Subject } from '../../platform/permissions/principal.ts';

/** `.user` for a stored user. `vouched` is what a host said in an embedded user's token. */
export function attributesOf(
  person: UserProfile,
  vouched: Record<string, unknown> = {},
): UserAttributes {
  const { id, kind, email, name, groups, attributes, projectAdmin } = person;
  if (kind === 'embedded' || kind === 'anonymous') {
    return userAttributes({ id, embed: true, customer: person.customerId }, vouched);
  }
  const role = kind === 'member' ? { admin: projectAdmin } : {};
  return userAttributes({ id, embed: false }, { ...attributes, email, name, groups, ...role });
}

@Injectable()
export class Principals {
  private readonly projectUsers;
  private readonly credentialEnds;

  constructor(
    private readonly users: UserStore,
    private readonly tokens: RuntimeTokens,
    private readonly sessions: SessionStore,
    changes: Changes,
  ) {
    this.projectUsers = changes.cache<ProjectUser | undefined>({ max: 100_000 });
    this.credentialEnds = changes.cache<number>({ max: 100_000 });
  }

  async fromToken(token: string): Promise<Principal> {
    const { exp, run, ...subject } = await this.tokens.verify(token);
    return this.of(subject, run);
  }

  /** Fails with `unauthenticated` for a user who is gone. The caller must look at `barred`. */
  async of(subject: Subject, runId?: string): Promise<Principal> {
    const { sub: userId, project: projectId, org: orgId, scopes } = subject;
    const stored = await this.projectUsers.get(projectId + userId, [orgId, projectId, userId], () =>
      this.users.inProject(orgId, projectId, userId),
    );
    if (!stored)
      throw new GangwayError('unauthenticated', "This token's user or project no longer exists.");
    const user = attributesOf(stored, subject.attributes);
    // Under `gangway dev` all mock users are the developer, who may try an admin's view as one.
    const projectAdmin = stored.kind === 'mock' ? user.admin : stored.projectAdmin;
    const ended = (await this.credentialEnd(subject)) <= Date.now();
    return {
      orgId,
      projectId,
      userId,
      kind: stored.kind,
      user,
      client: subject.client,
      projectAdmin,
      scopes,
      subject,
      runId,
      barred: barOf(stored) ?? (ended ? credentialEnded() : undefined),
    };
  }

  /** When the session or API token behind a subject ends, in milliseconds since the epoch. */
  async credentialEnd(subject: Subject): Promise<number> {
    const { credential, sub, project } = subject;
    if (!credential) return Infinity;
    return this.credentialEnds.get(credentialKey(subject), credentialTags(subject), () =>
      this.sessions.endOf(credential.id, sub, project),
    );
  }
}

function barOf({ suspended, aiAccess }: ProjectUser): GangwayError | undefined {
  if (suspended)
    return new GangwayError('forbidden', `${suspended} is suspended. An admin can lift that.`);
  return aiAccess
    ? undefined
    : new GangwayError('forbidden', 'You have no AI access. An admin can give it.');
}
