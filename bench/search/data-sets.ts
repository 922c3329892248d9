import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { JsonObject } from '#contracts';

export interface Tool {
  definition: { name: string; description?: string; inputSchema: JsonObject };
  server?: string;
}

export interface DataSet {
  name: string;
  tools: Tool[];
  /** A request falls into the half that its `group` hashes to. */
  requests: { text: string; wanted: string[]; group: string }[];
}

const read = (...path: string[]) => readFileSync(join(...path), 'utf8');

const toolEFile = 'dataset/data/all_clean_data.csv';

/** Requests are split by their tool, so that nothing tuned on one half knows the other's tools. */
function toolE(folder: string): DataSet {
  const descriptions: Record<string, string> = JSON.parse(read(folder, 'dataset/plugin_des.json'));
  const rows = read(folder, toolEFile).matchAll(/^(?:"((?:[^"]|"")*)"|([^"\n]*)),(.+)$/gm);
  return {
    name: 'ToolE',
    tools: Object.entries(descriptions).map(([name, description]) => ({
      definition: { name, description, inputSchema: {} },
    })),
    requests: [...rows].slice(1).map(([, quoted, bare, tool]) => ({
      text: bare ?? quoted!.replaceAll('""', '"'),
      wanted: [tool!],
      group: tool!,
    })),
  };
}

const liveFile = 'annotated_data/all_annotations.json';

interface LiveServer {
  name: string;
  tools: Record<string, { tools: Tool['definition'][] }>;
}

interface LiveTask {
  task_id: string;
  Question: string;
  'Annotator Metadata': { Tools: string };
}

const numbered = (list: string) =>
  list.split('\n').flatMap((line) => line.replace(/^\s*\d+\.\s*/, '').trim() || []);

/** A task's tools that no server lists are left out, since no search could find them. */
function liveMcpBench(folder: string): DataSet {
  const servers: LiveServer[] = JSON.parse(read(folder, 'tools/LiveMCPTool/tools.json'));
  const tools = servers.flatMap(({ name: server, tools }) =>
    Object.values(tools).flatMap(({ tools }) =>
      tools.map((definition) => ({ definition, server })),
    ),
  );
  const names = new Set(tools.map(({ definition }) => definition.name));
  const tasks: LiveTask[] = JSON.parse(read(folder, liveFile));
  const requests = tasks.map((task) => ({
    text: task.Question,
    wanted: [...new Set(numbered(task['Annotator Metadata'].Tools))].filter((name) =>
      names.has(name),
    ),
    group: task.task_id,
  }));
  return { name: 'LiveMCPBench', tools, requests: requests.filter(({ wanted }) => wanted[0]) };
}

export function readDataSet(folder: string): DataSet {
  if (existsSync(join(folder, toolEFile))) return toolE(folder);
  if (existsSync(join(folder, liveFile))) return liveMcpBench(folder);
  throw new Error(
    `${folder} is not a checkout of HowieHwong/MetaTool or icip-cas/LiveMCPBench: it has neither ${toolEFile} nor ${liveFile}.`,
  );
}
