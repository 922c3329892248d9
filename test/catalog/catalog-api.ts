import {
  createProject,
  type Files,
  type Stack,
  type TestProject,
  type TestUser,
} from '../harness/index.ts';
import { type McpServerOptions, startMcpServer } from '../servers/mcp-server.ts';
import { closeAfterTest } from './close-after-test.ts';

export const named = (...names: string[]) => names.map((name) => ({ name }));

export function connectorFile(url: string, more = '', slug = 'crm'): Files {
  return { [`connectors/${slug}.yaml`]: `type: connector\ndriver: mcp\nurl: ${url}\n${more}` };
}

export async function toolPaths(user: TestUser): Promise<string[]> {
  const { tools } = await user.tools();
  return tools.map(({ path }) => path).filter((path) => path.startsWith('/mcp/'));
}

const connectorFields = `
  status {
    state diagnosis { code step message } protocolVersion server { name } listener warnings
    notes { tool setAside reason }
  }
  toolCounts { active missing conflict exposed pending }
  tools { nodes { name path state exposed conflictsWith definition { hash description } pending { hash diff } } }
  toolChanges { nodes { tool kind diff } }`;

/** An admin's view of the connector `crm`. */
export function catalogOf(project: TestProject) {
  const mutate = async (name: string, args: object = {}, fields = '') => {
    const more = Object.entries(args).map(([key, value]) => `, ${key}: ${JSON.stringify(value)}`);
    const data = await project.graphql(`mutation ($project: String!) {
      ${name}(project: $project, connector: "crm"${more.join('')}) { errors { code message } ${fields} }
    }`);
    return data[name];
  };
  const read = async () => {
    const { connector } = await project.graphql(
      `query ($project: String!) { connector(project: $project, slug: "crm") { ${connectorFields} } }`,
    );
    return { ...connector, tools: connector.tools.nodes, changes: connector.toolChanges.nodes };
  };
  return {
    read,
    mutate,
    states: async () =>
      Object.fromEntries((await read()).tools.map(({ name, state }) => [name, state])),
    refresh: async () => expect((await mutate('refreshTools')).errors).toEqual([]),
    probe: async () => {
      const fields = `probe {
        ok diagnosis { code step message } protocolVersion server { name } toolsOffered toolsExposed
      }`;
      return (await mutate('probeConnector', {}, fields)).probe;
    },
  };
}

/** A server, and a project whose connector `crm` points at it. */
export async function serve(
  options: McpServerOptions,
  settings = '',
  files: Files = {},
  stack?: Stack,
) {
  const mcp = closeAfterTest(await startMcpServer(options));
  const project = await createProject({ ...connectorFile(mcp.url, settings), ...files }, { stack });
  const ann = await project.user('ann', { email: 'ann@example.com' });
  const listings = () => mcp.requests.filter(({ rpc }) => rpc === 'tools/list').length;
  return { mcp, project, ann, listings, catalog: catalogOf(project) };
}
