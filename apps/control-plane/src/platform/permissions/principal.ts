import {
  GangwayError,
  type McpClient,
  type RuntimeScope,
  type TokenClaims,
  type UserAttributes,
  type UserKind,
} from '#contracts';

/** A user in a project: who a runtime acts for. */
export interface Principal {
  orgId: string;
  projectId: string;
  userId: string;
  kind: UserKind;
  user: UserAttributes;
  client?: McpClient;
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

export interface RuntimeIdentity {
  /** Whether this runtime may act for an organisation. */
  serves(orgId: string): boolean;
}
