/** A program that a member has let in to an MCP server. It is `.client` in policies. */
export interface McpClient {
  /** The URL of its metadata document, or the id that registering gave it. */
  id: string;
  /** Its own word. */
  name: string;
  /** The `hostOf` its metadata document, or else of the address that it was sent its code at. */
  host: string;
}

/** How a loopback address is named, since any program on a computer can listen on any of them. */
export const localClientHost = 'localhost';

/** Whose an address is: a host name, `localhost`, or an app's scheme such as `cursor:`. */
export function hostOf({ protocol, hostname }: URL): string {
  if (protocol !== 'http:' && protocol !== 'https:') return protocol;
  return ['127.0.0.1', '[::1]'].includes(hostname) ? localClientHost : hostname;
}

/** The client that a question about policy names: by its host, or by its metadata document's URL. */
export function clientNamed(given?: string | null): McpClient | undefined {
  if (!given) return undefined;
  const document = /^https?:\/\//.test(given) && URL.parse(given);
  return { id: document ? given : '', name: '', host: document ? hostOf(document) : given };
}

/** How audit records name a client. */
export function clientLabel({ name, host }: McpClient): string {
  return `${name} (${host})`;
}

/** What a URL says of an MCP server. What it leaves out is chosen at sign-in. */
export interface McpServerAddress {
  org?: string;
  project?: string;
  name?: string;
}

export function mcpServerPath({ org, project, name }: McpServerAddress): string {
  return org ? `/mcp/${org}/${project}/${name}` : `/mcp/${name}`;
}

/** An MCP server as one person would get it through one client. */
export interface OfferedServer {
  project: string;
  projectName: string;
  name: string;
  displayName: string;
  /** `tools` is absent if the server takes all that the person may use there. */
  connectors: {
    slug: string;
    displayName: string;
    tools?: string[];
    resources: boolean;
    prompts: boolean;
  }[];
  functions: string[];
  /** Whether it takes any of Gangway's own tools. */
  builtIns: boolean;
}

/** `POST /v1/session/client-requests/{id}`, with `{mockUser}` under `gangway dev`. */
export interface ClientRequestView {
  client: McpClient;
  /** Whether `client.host` publishes the client's name. Otherwise anyone may have chosen it. */
  published: boolean;
  redirectUri: string;
  /** Whether the organisation lets this client sign in. */
  permitted: boolean;
  /** Those that fit what the client asked for. */
  servers: OfferedServer[];
}

/** `POST /v1/session/client-requests/{id}/answer`, which gives the `url` to send the browser to. */
export interface ClientRequestAnswer {
  /** Without it, the answer is Deny. */
  allow?: Pick<OfferedServer, 'project' | 'name'>;
  mockUser?: string;
}
