import type { Integer } from './json.ts';
import type { McpClient } from './mcp-clients.ts';

export const runtimeScopes = ['chat', 'invoke', 'mcp'] as const;
export type RuntimeScope = (typeof runtimeScopes)[number];

/** A run's token and a client's have their own audiences, so that neither passes for a user's. */
export const tokenAudience = {
  user: 'gangway:runtime',
  run: 'gangway:run',
  client: 'gangway:client',
} as const;
export const tokenAlgorithm = 'ES256';

/** The first characters of each kind of opaque token. Secret scanners can match on them. */
export const tokenPrefix = {
  service: 'gws_',
  personal: 'gwp_',
  runtime: 'gwr_',
  client: 'gwc_',
} as const;

/** The session, API token or client authorization that a runtime token came from, and ends with. */
export interface Credential {
  id: string;
  /** Whose it is. A service token is nobody's. */
  member?: string;
}

/** The claims of a runtime JWT. */
export interface TokenClaims {
  /** The user's id. */
  sub: string;
  org: string;
  project: string;
  scopes: RuntimeScope[];
  /** What the host said about an embedded user. A member's attributes are read from the store. */
  attributes?: Record<string, unknown>;
  /** Set when it stands for a personal token without the `admin` scope, which may edit nothing. */
  limited?: true;
  credential?: Credential;
  /** The MCP client that holds it, and the one `mcp_server` that it opens. */
  client?: McpClient & { server: string };
  /** The run that a run's token belongs to. */
  run?: string;
  exp: number;
}

/** `POST /v1/orgs/{org}/projects/{project}/tokens` */
export interface TokenRequest {
  external_user_id?: string;
  customer_id?: string;
  attributes?: Record<string, unknown>;
  scopes?: RuntimeScope[];
  ttl_seconds?: Integer;
}

export interface TokenReply {
  access_token: string;
  expires_in: Integer;
  runtime_url: string;
}
