import {
  type CatalogTool,
  type PolicyTool,
  requestPath,
  type Resource,
  type ServerRequest,
  serverRequests,
} from '#contracts';
import { lookUp } from '../language/values.ts';

type LocalTool = Pick<PolicyTool, 'readOnly' | 'category'>;

type ToolSource =
  /** A remote tool, with its connector's slug. */
  | { connector: string; categories?: Record<string, string>; tool: CatalogTool }
  /** A project's function, by its resource name: `myapp/list-shifts`. */
  | ({ function: string } & LocalTool)
  /** A built-in tool, by its path. */
  | ({ builtIn: string; ask?: boolean } & LocalTool);

/** What a decision needs of a tool. A local tool's name is the last part of its path. */
export function policyTool(source: ToolSource): PolicyTool {
  if ('connector' in source) {
    const { name, annotations, app } = source.tool.definition;
    return {
      resource: `connector/${source.connector}`,
      path: source.tool.path,
      name,
      readOnly: annotations?.readOnlyHint === true,
      destructive: annotations?.destructiveHint === true,
      openWorld: annotations?.openWorldHint === true,
      appOnly: app?.visibility && !app.visibility.includes('model'),
      category: lookUp(source.categories, [name]) as string | undefined,
    };
  }
  const { readOnly, category } = source;
  const path = 'function' in source ? `/lib/${source.function}` : source.builtIn;
  const local = { path, name: path.slice(path.lastIndexOf('/') + 1), readOnly, category };
  return 'function' in source
    ? { ...local, destructive: false, resource: `function/${source.function}` }
    : { ...local, destructive: false, alwaysAsks: source.ask };
}

/** Policy sees the reading of a connector's resources, and of its prompts, as two read-only tools. */
export function policyRequest(connector: string, request: ServerRequest): PolicyTool {
  const name = serverRequests[request];
  const path = requestPath(connector, name);
  return {
    resource: `connector/${connector}`,
    path,
    name,
    readOnly: true,
    destructive: false,
    isRequest: true,
  };
}

/** A connector's tools, given its listing, or a function's one tool. */
export function policyToolsOf(
  source: Resource<'connector' | 'function'>,
  listing: readonly CatalogTool[] = [],
): PolicyTool[] {
  if (source.kind === 'function') return [policyTool({ ...source.spec, function: source.name })];
  const { categories } = source.spec;
  return listing.map((tool) => policyTool({ connector: source.name, categories, tool }));
}
