/** Each driver, with the first segment of its tools' paths. */
const driverRoots = { mcp: 'mcp', openapi: 'api' } as const;

export type DriverName = keyof typeof driverRoots;
export const driverNames = Object.keys(driverRoots) as DriverName[];
export const defaultDriver: DriverName = 'mcp';

/** What decides where a connector's tools are: at `/ROOT/SLUG/NAME`. */
export interface ConnectorAddress {
  driver: DriverName;
  slug: string;
}

const roots = Object.values(driverRoots).join('|');
const driverByRoot = new Map<string, DriverName>(driverNames.map((at) => [driverRoots[at], at]));
const remotePath = new RegExp(`^/(${roots})/([^/]+)(?:/(.*))?$`, 's');
const listEntry = new RegExp(String.raw`^/(\*|(${roots}|lib)(/[^\s/*]*)*/([^\s/*]+|\*))$`);
const quotedPath = new RegExp(`(?<=['"\`])/(?:${roots})/[^'"\`\\s$]+(?=['"\`])`, 'g');

export function addressOf(connector: {
  name: string;
  spec: { driver: DriverName };
}): ConnectorAddress {
  return { driver: connector.spec.driver, slug: connector.name };
}

/** What the paths of a connector's tools begin with, such as `/mcp/linear/`. */
export function connectorPath({ driver, slug }: ConnectorAddress): string {
  return `/${driverRoots[driver]}/${slug}/`;
}

export function remoteToolPath(connector: ConnectorAddress, name: string): string {
  return connectorPath(connector) + name.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, '-');
}

/** Nothing for a function's path. `name` is absent if the path ends at the slug. */
export function parseRemotePath(path: string): (ConnectorAddress & { name?: string }) | undefined {
  const match = remotePath.exec(path);
  return match
    ? { driver: driverByRoot.get(match[1]!)!, slug: match[2]!, name: match[3] }
    : undefined;
}

/** The remote paths that a function's code holds as whole string literals. */
export function quotedRemotePaths(code: string): string[] {
  return code.match(quotedPath) ?? [];
}

/** Whether text has the form of an entry of a `tools` list: a path, which may end in `/*`. */
export function isToolsEntry(text: string): boolean {
  return listEntry.test(text);
}

/** Whether an entry of a `tools` list covers a path. */
export function coversPath(entry: string, path: string): boolean {
  return entry.endsWith('/*') ? path.startsWith(entry.slice(0, -1)) : entry === path;
}

/**
 * What an MCP server can be asked, beside tools, each with the name that policy knows it by. A list
 * or a completion falls under the request that it helps to make.
 */
export const serverRequests = {
  'resources/read': 'resources/read',
  'resources/list': 'resources/read',
  'resources/templates/list': 'resources/read',
  'resources/subscribe': 'resources/read',
  'resources/complete': 'resources/read',
  'prompts/get': 'prompts/get',
  'prompts/list': 'prompts/get',
  'prompts/complete': 'prompts/get',
} as const;

export type ServerRequest = keyof typeof serverRequests;

/** No tool has such a path, since a `/` in a tool's name becomes `-`. */
export function requestPath(slug: string, request: ServerRequest): string {
  return `/mcp/${slug}/${request}`;
}
