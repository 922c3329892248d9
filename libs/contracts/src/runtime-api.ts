import type { ConsentStatus, GrantSummary, ServerStatus } from './connections.ts';
import type { JsonObject } from './json.ts';

export interface ServerSummary {
  slug: string;
  displayName: string;
  status: ServerStatus;
  /** Whether each user connects their own account. */
  connectable: boolean;
  grant?: GrantSummary;
}

/** `GET /v1/tools[?agent=]`. `name` is the remote name. */
export interface ToolList {
  tools: { path: string; name: string; description: string; inputSchema: JsonObject }[];
  servers: ServerSummary[];
}

/** `GET /v1/connections` */
export interface ConnectionList {
  connections: ServerSummary[];
}

/** `GET /v1/connections/{slug}[?consent=]`, always read afresh. */
export interface ConnectionStatus extends ServerSummary {
  consent?: ConsentStatus;
}

/** `POST /v1/invoke`, which answers with a `ToolResult`. */
export interface InvokeRequest {
  path: string;
  arguments?: JsonObject;
}

/** An item of `GET /v1/memories`, which answers `{memories}`. `DELETE /v1/memories/{id}` drops it. */
export interface Memory {
  id: string;
  text: string;
  createdAt: string;
}
