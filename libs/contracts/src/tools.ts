import type { ErrorBody } from './errors.ts';
import type { JsonObject } from './json.ts';

/** A tool as its server describes it, after the repairs that make it usable at all. */
export interface ToolDefinition {
  name: string;
  title?: string;
  description?: string;
  inputSchema: JsonObject;
  outputSchema?: JsonObject;
  annotations?: {
    title?: string;
    readOnlyHint?: boolean;
    destructiveHint?: boolean;
    openWorldHint?: boolean;
  };
  /** The Gangway servers that re-export it on the way here, by which a loop is cut off. */
  via?: string[];
  /** How its driver makes the request, for a tool that is an operation of a REST API. */
  request?: JsonObject;
  /** Its part in its server's app (MCP Apps): the view that shows it, and who may call it. */
  app?: { resourceUri?: string; visibility?: ('model' | 'app')[] };
  /** Under revision 2025-11-25, its server takes a call only as a task. */
  needsTask?: boolean;
}

export interface CatalogTool {
  path: string;
  definition: ToolDefinition;
}

/** What one user's listing of a connector offers: active, exposed and reviewed tools only. */
export interface ToolSet {
  /** Changes whenever the content does, and is shared by users whose content is the same. */
  key: string;
  tools: CatalogTool[];
  /** Exposed tools that are gone upstream. A call to one gives `tool_missing`. */
  missing: CatalogTool[];
  /** The server's own, unless they wait for review. They are as untrusted as its descriptions. */
  instructions?: string;
  /** What the listing learnt of the server's protocol, which saves each new session a round trip. */
  handshake?: JsonObject;
}

/** One MCP content block: `text`, `image`, `audio`, `resource`, `resource_link` or a newer kind. */
export interface ContentBlock extends JsonObject {
  type: string;
}

export interface ToolResult {
  content: ContentBlock[];
  structuredContent?: unknown;
  isError: boolean;
  truncated?: boolean;
  /** The call ran in a new session, so what the server kept from the user's earlier calls is gone. */
  sessionLost?: boolean;
  /** The name of the account that the call acted as, if the user has several there. */
  account?: string;
}

/** How a call ended: with the tool's own result, or with the reason that there is none. */
export type CallOutcome = { result: ToolResult } | { error: ErrorBody };

/** A server's question for the person (MCP elicitation). */
export type Elicitation =
  | { mode: 'form'; message: string; requestedSchema: JsonObject }
  | { mode: 'url'; message: string; url: string };

/** A server's request for input during a call. Only a re-export client is asked for the last two. */
export type Question = Elicitation | { mode: 'sampling'; prompt: JsonObject } | { mode: 'roots' };

export interface QuestionAnswer {
  action: 'accept' | 'decline' | 'cancel';
  content?: JsonObject;
}

export interface Progress {
  progress: number;
  total?: number;
  message?: string;
}

/** What widely used MCP clients can take. Most of them drop what is over, and say nothing. */
export const clientLimits = {
  /** VS Code. */
  tools: 128,
  /** Claude Desktop. */
  schemaBytes: 16_384,
  /** Cursor allows 60 for the names of a server and a tool together. */
  nameLength: 40,
};
