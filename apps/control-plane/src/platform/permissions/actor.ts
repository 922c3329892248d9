import { AbilityBuilder, createMongoAbility, type MongoAbility, subject } from '@casl/ability';
import type { Credential, RuntimeScope } from '#contracts';

export interface Member {
  id: string;
  email: string;
  name: string | null;
  orgAdmin: boolean;
  aiAccess: boolean;
  /** The projects that they are an admin of. */
  adminOf: string[];
}

/** `admin` opens GraphQL, `tokens` vouches for embedded users, `scim` opens SCIM, and the rest a runtime. */
export type ApiScope = 'admin' | 'tokens' | 'scim' | RuntimeScope;

interface Token {
  id: string;
  name: string;
  projectId: string | null;
  scopes: ApiScope[];
  expiresAt: Date | null;
}

/** Who is calling the control plane's own API: a member, by cookie or token, or a service token. */
export class Actor {
  private readonly ability: MongoAbility;

  constructor(
    readonly orgId: string,
    readonly member: Member | undefined,
    readonly token: Token | undefined,
    readonly sessionId?: string,
  ) {
    const { can, cannot, build } = new AbilityBuilder(createMongoAbility);
    if (!token || token.scopes.includes('admin')) {
      if (!member || member.orgAdmin) can('manage', ['Organisation', 'Project']);
      if (member) can('manage', 'Project', { id: { $in: member.adminOf } });
      if (member) can('manage', 'Self');
    }
    if (!member && token?.scopes.includes('tokens')) can('vouch', 'Users');
    if (token?.projectId) {
      cannot('manage', ['Organisation', 'Self']);
      cannot('manage', ['Project', 'Users'], { id: { $ne: token.projectId } });
    }
    this.ability = build();
  }

  /** Whoever runs a command on the database, and so may do anything. No request can become this. */
  static operator(orgId: string): Actor {
    return new Actor(orgId, undefined, undefined);
  }

  /** How revisions and audit records name this actor. */
  get label(): string {
    return this.member?.email ?? (this.token ? `token ${this.token.name}` : 'operator');
  }

  /** What a runtime token that this actor asks for ends with. */
  get credential(): Credential | undefined {
    const id = this.token?.id ?? this.sessionId;
    return id === undefined ? undefined : { id, member: this.member?.id };
  }

  get isDirectory(): boolean {
    return this.token?.scopes.includes('scim') ?? false;
  }

  get managesSelf(): boolean {
    return this.ability.can('manage', 'Self');
  }

  get managesOrganisation(): boolean {
    return this.ability.can('manage', 'Organisation');
  }

  /** The project must be one of this actor's organisation. */
  managesProject(id: string): boolean {
    return this.ability.can('manage', subject('Project', { id }));
  }

  vouchesFor(projectId: string): boolean {
    return this.ability.can('vouch', subject('Users', { id: projectId }));
  }
}
