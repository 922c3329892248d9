import { Bot, Cpu, Server, SquareFunction, Workflow, type LucideIcon } from 'lucide-react';
import { type JsonObject, type McpServerAddress, mcpServerPath } from '#contracts';
import type { ResourceKind } from '../generated/operations.ts';

/** What a kind's pages say of it. Its forms follow from its keys, in `generated/key-fields.ts`. */
export interface Kind {
  kind: ResourceKind;
  /** Its place under /console. */
  path: string;
  title: string;
  noun: string;
  icon: LucideIcon;
  description: string;
  exampleName: string;
  nameHint: string;
  defaultName?: string;
  /** The files that a new one starts with, for a kind that has no form. */
  starter?: { source: string; code?: string };
  /** Where runtimes serve one. */
  endpoint?: { path(address: Required<McpServerAddress>): string; hint: string };
  /** A column of its list. */
  summary: { header: string; of(keys: JsonObject): string };
}

const toolsSummary: Kind['summary'] = {
  header: 'Tools',
  of: ({ tools }) => (Array.isArray(tools) ? tools.join(', ') || 'None' : 'All that policy allows'),
};

const starterFlow = `type: flow
input_schema:
  type: object
  properties:
    question:
      type: string
  required:
    - question
steps:
  - id: answer
    agent: analyst
    prompt: "{{ .input.question }}"
`;

const starterFunction = `type: function
description: Greets someone.
input_schema:
  type: object
  properties:
    name:
      type: string
  required:
    - name
`;

const starterCode = `export default async function (input, context) {
  return { greeting: \`Hello, \${input.name}\` };
}
`;

/** Connectors and the project's settings have pages of their own. */
const pages: Record<Exclude<ResourceKind, 'connector' | 'project'>, Omit<Kind, 'kind'>> = {
  agent: {
    path: 'agents',
    title: 'Agents',
    noun: 'agent',
    icon: Bot,
    description: 'A prompt, a model and a list of tools that people chat with.',
    exampleName: 'triage',
    nameHint: 'Permanent. Policies and API calls name it.',
    summary: toolsSummary,
  },
  model: {
    path: 'models',
    title: 'Models',
    noun: 'model',
    icon: Cpu,
    description: 'The language models that agents use. An agent that names none uses “default”.',
    exampleName: 'default',
    defaultName: 'default',
    nameHint: 'Permanent. Agents use the one named default, unless they name another.',
    summary: {
      header: 'Provider and model',
      of: ({ provider, model }) => `${provider} · ${model}`,
    },
  },
  function: {
    path: 'functions',
    title: 'Functions',
    noun: 'function',
    icon: SquareFunction,
    description:
      'Tools of your own, in JavaScript. They run in a sandbox with no network or secrets.',
    exampleName: 'myapp/list-shifts',
    nameHint: 'Permanent. Its tool’s path is /lib/ and this name.',
    summary: { header: 'Kind', of: (keys) => (keys.read_only ? 'Reads only' : 'May write') },
    starter: { source: starterFunction, code: starterCode },
  },
  flow: {
    path: 'flows',
    title: 'Flows',
    noun: 'flow',
    icon: Workflow,
    description: 'Ordered steps that call tools and agents, as the person who starts them.',
    exampleName: 'weekly-report',
    nameHint: 'Permanent. It is part of the URL that starts a run.',
    summary: {
      header: 'Steps',
      of: ({ steps }) => (steps as { id: string }[]).map(({ id }) => id).join(' → '),
    },
    starter: { source: starterFlow },
    endpoint: {
      path: ({ name }) => `/v1/flows/${name}/runs`,
      hint: 'A POST here starts a run. It needs a token with the scope invoke.',
    },
  },
  mcp_server: {
    path: 'mcp-servers',
    title: 'MCP servers',
    noun: 'MCP server',
    icon: Server,
    description: 'Serve your tools to other MCP clients. Each caller gets what policy gives them.',
    exampleName: 'team',
    nameHint: 'Permanent. Its URL ends in this name.',
    endpoint: {
      path: mcpServerPath,
      hint: 'Share it with your people. Each pastes it into their MCP client, and signs in as themselves.',
    },
    summary: toolsSummary,
  },
};

export const kinds = Object.entries(pages).map(([kind, page]) => ({ ...page, kind }) as Kind);

export function pathOf({ path }: Pick<Kind, 'path'>, name: string): string {
  return `/console/${path}/${encodeURIComponent(name)}`;
}

/** The console's page for a key such as `agent/analyst`. */
export function pageOfResource(key: string): string {
  const [kind, ...name] = key.split('/');
  if (kind === 'project') return '/console/settings';
  const path = kinds.find((one) => one.kind === kind)?.path ?? 'connectors';
  return pathOf({ path }, name.join('/'));
}
