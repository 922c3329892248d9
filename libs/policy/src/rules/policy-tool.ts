import type { CatalogTool, PolicyTool, ResourceKey } from '#contracts';

type ToolSource =
  /** A remote tool, with its connector's slug. */
  | { connector: string; tool: CatalogTool }
  /** A project's function, by its resource name: `myapp/list-shifts`. */
  | { function: string; readOnly: boolean }
  /** A built-in tool, by its path. */
  | { builtIn: string; readOnly: boolean };

/** What `decide` needs of a tool. A local tool's name is the last part of its path. */
export function policyTool(source: ToolSource, via?: ResourceKey): PolicyTool {
  if ('connector' in source) {
    const { name, annotations } = source.tool.definition;
    return {
      resource: `connector/${source.connector}`,
      path: source.tool.path,
      name,
      readOnly: annotations?.readOnlyHint === true,
      destructive: annotations?.destructiveHint === true,
      via,
    };
  }
  const path = 'function' in source ? `/lib/${source.function}` : source.builtIn;
  return {
    resource: 'function' in source ? `function/${source.function}` : undefined,
    path,
    name: path.slice(path.lastIndexOf('/') + 1),
    readOnly: source.readOnly,
    destructive: false,
    via,
  };
}
