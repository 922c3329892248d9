import { Injectable } from '@nestjs/common';
import {
  clientNamed,
  GangwayError,
  isJsonObject,
  type McpClient,
  type UserAttributes,
  type UserKind,
} from '#contracts';
import { type UserProfile, UserStore } from '../../identity/people/user.store.ts';
import { attributesOf, Principals } from '../../projects/callers/principals.ts';
import type { ProjectState } from '../../projects/resources/project-state.ts';
import type { PolicyUserInput } from './policy.types.ts';

/** Whom a question is about. */
export interface Viewer {
  kind: UserKind;
  user: UserAttributes;
  client?: McpClient;
  /** Why they may do nothing at present. */
  barred?: GangwayError;
}

/** The sort key of `people`. A member and a mock user may share an address. */
export function personKey({ email, kind }: UserProfile): string {
  return `${email} ${kind}`;
}

export function groupsOf(people: UserProfile[]): string[] {
  return [...new Set(people.flatMap((person) => attributesOf(person).groups))].sort();
}

/** The people whom an admin asks about. Asking never acts as them. */
@Injectable()
export class PolicyUsers {
  constructor(
    private readonly users: UserStore,
    private readonly principals: Principals,
  ) {}

  /** Members and mock users with AI access, in the order of `personKey`. */
  people(
    project: ProjectState,
    { search = '', after = '', limit }: { search?: string; after?: string; limit?: number } = {},
  ): Promise<UserProfile[]> {
    return this.users.withAiAccess(project, { search, after, limit });
  }

  async find(project: ProjectState, input: PolicyUserInput): Promise<Viewer> {
    return { ...(await this.person(project, input)), client: clientNamed(input.client) };
  }

  private async person(project: ProjectState, input: PolicyUserInput): Promise<Viewer> {
    const attributes = input.attributes ?? {};
    if (!isJsonObject(attributes)) {
      throw new GangwayError('invalid_request', '`attributes` must be an object.');
    }
    if (input.id == null && input.email == null) {
      const kind = input.anonymous ? 'anonymous' : 'embedded';
      const person = { id: kind, kind, customerId: input.customerId ?? '' } as UserProfile;
      return { kind, user: attributesOf(person, attributes) };
    }
    const sub = await this.users.idIn(project, input);
    if (!sub) {
      throw new GangwayError(
        'not_found',
        `There is no user ${input.id ?? input.email}. Describe an embedded user by \`attributes\`.`,
      );
    }
    return this.principals.of({
      sub,
      org: project.orgId,
      project: project.id,
      scopes: [],
      attributes,
    });
  }
}
