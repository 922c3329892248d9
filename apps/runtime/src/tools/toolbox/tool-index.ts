import type { CatalogTool, ToolSet } from '#contracts';
import type { ProjectSnapshot, RuntimeConnector } from '#contracts/internal';
import { policyTool } from '#policy';
import { nextSerial, type RemoteTool, type Tool } from './tool.ts';

/** A project's snapshot, ready for look-ups. */
export interface ProjectIndex {
  serial: number;
  project: ProjectSnapshot;
  connectors: Map<string, RuntimeConnector>;
  functions: Map<string, Tool>;
}

/** One listing's tools by path, the missing ones too. */
export interface ListingIndex {
  key: string;
  tools: Map<string, RemoteTool>;
  instructions?: string;
  handshake?: ToolSet['handshake'];
}

export function indexProject(project: ProjectSnapshot): ProjectIndex {
  const functions = project.functions.map((source): Tool => {
    const { description, inputSchema, readOnly, category } = source;
    const policy = policyTool({ function: source.name, readOnly, category });
    const annotations = { readOnlyHint: readOnly };
    return {
      kind: 'function',
      serial: nextSerial(),
      path: policy.path,
      definition: { name: policy.name, description, inputSchema, annotations },
      policy,
      source,
    };
  });
  return {
    serial: nextSerial(),
    project,
    connectors: new Map(project.connectors.map((connector) => [connector.slug, connector])),
    functions: byPath(functions),
  };
}

export function indexListing(connector: RuntimeConnector, toolSet: ToolSet): ListingIndex {
  const { categories } = connector;
  const remote = (tool: CatalogTool, missing: boolean): RemoteTool => {
    return {
      kind: 'remote',
      serial: nextSerial(),
      path: tool.path,
      definition: tool.definition,
      policy: policyTool({ connector: connector.slug, categories, tool }),
      connector,
      handshake: toolSet.handshake,
      missing,
    };
  };
  return {
    key: toolSet.key,
    instructions: toolSet.instructions,
    handshake: toolSet.handshake,
    tools: byPath([
      ...toolSet.missing.map((tool) => remote(tool, true)),
      ...toolSet.tools.map((tool) => remote(tool, false)),
    ]),
  };
}

/** In the order of their paths, which keeps a provider's prompt cache warm. */
export function byPath<T extends Tool>(tools: T[]): Map<string, T> {
  tools.sort((a, b) => Number(a.path > b.path) - Number(a.path < b.path));
  return new Map(tools.map((tool) => [tool.path, tool]));
}
