import { Bot, Cpu, Server, SquareFunction, Workflow, type LucideIcon } from 'lucide-react';
import type { JsonObject } from '#contracts';
import type { ResourceKind } from '../generated/operations.ts';
import type { KeyField } from './file-keys.ts';

/** A kind of resource whose pages are made from this description. */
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
  /** A kind without fields is edited as source. */
  fields?: KeyField[];
  /** What a new one starts with. */
  starter?: { keys: JsonObject; code?: string };
  /** A column of its list. */
  summary: { header: string; of(keys: JsonObject): string };
}

const displayName: KeyField = { key: 'display_name', label: 'Display name' };

const toolsSummary: Kind['summary'] = {
  header: 'Tools',
  of: ({ tools }) => (Array.isArray(tools) ? tools.join(', ') || 'None' : 'All that policy allows'),
};

const starterCode = `export default async function (input, context) {
  return { greeting: \`Hello, \${input.name}\` };
}
`;

export const kinds: Kind[] = [
  {
    kind: 'agent',
    path: 'agents',
    title: 'Agents',
    noun: 'agent',
    icon: Bot,
    description: 'A prompt, a model and a list of tools that people chat with.',
    exampleName: 'triage',
    nameHint: 'Permanent. Policies and API calls name it.',
    summary: toolsSummary,
    fields: [
      displayName,
      { key: 'description', label: 'Description', hint: 'Shown in the agent picker.' },
      { key: 'model', label: 'Model', type: 'model' },
      { key: 'system_prompt', label: 'System prompt', type: 'prose' },
      { key: 'tools', label: 'Tools', type: 'tools' },
      {
        key: 'task_creation_enabled',
        label: 'Planning',
        type: 'switch',
        hint: 'Offers planning tools. The chat shows the plan as a checklist.',
      },
      {
        key: 'tool_loading',
        label: 'A large set of tools',
        options: { auto: 'Is loaded as the model needs it', all: 'Is sent whole, up to 128' },
        later: true,
      },
      {
        key: 'tool_overflow',
        label: 'With more than 128 tools',
        options: { search: 'Let the model search for tools', fail: 'Refuse the message' },
      },
    ],
  },
  {
    kind: 'model',
    path: 'models',
    title: 'Models',
    noun: 'model',
    icon: Cpu,
    description: 'The language models that agents use. An agent that names none uses “default”.',
    exampleName: 'default',
    nameHint: 'Permanent. Agents use the one named default, unless they name another.',
    summary: {
      header: 'Provider and model',
      of: ({ provider, model }) => `${provider} · ${model}`,
    },
    fields: [
      {
        key: 'provider',
        label: 'Provider',
        options: {
          anthropic: 'Anthropic',
          openai: 'OpenAI',
          google: 'Google',
          bedrock: 'Amazon Bedrock',
          openai_compatible: 'OpenAI-compatible',
        },
      },
      {
        key: 'model',
        label: 'Model ID',
        type: 'mono',
        required: true,
        hint: 'The provider’s name for the model.',
      },
      {
        key: 'base_url',
        label: 'Base URL',
        type: 'mono',
        hint: 'Needed for an OpenAI-compatible server. Otherwise leave it empty.',
        warning: 'Enter the API key again, as a stored key is not sent to another address.',
      },
      {
        key: 'region',
        label: 'Region',
        type: 'mono',
        placeholder: 'us-east-1',
        when: ({ provider }) => provider === 'bedrock',
      },
      { key: 'api_key', label: 'API key', type: 'secret' },
      displayName,
      {
        key: 'context_tokens',
        label: 'Context, in tokens',
        hint: 'How much the model can read. Left empty, it is learned from the provider.',
      },
      {
        key: 'reasoning_effort',
        label: 'Reasoning effort',
        type: 'mono',
        hint: 'The provider’s word, such as low or high. Left empty, the provider chooses.',
        later: true,
      },
      {
        key: 'temperature',
        label: 'Temperature',
        hint: 'From 0 to 2. Left empty, the provider chooses.',
        later: true,
      },
      {
        key: 'fallback',
        label: 'Fallback',
        type: 'model',
        placeholder: 'None',
        hint: 'Answers when this model cannot. Set prices and extra_body under Source.',
        later: true,
      },
    ],
  },
  {
    kind: 'function',
    path: 'functions',
    title: 'Functions',
    noun: 'function',
    icon: SquareFunction,
    description:
      'Tools of your own, in JavaScript. They run in a sandbox with no network or secrets.',
    exampleName: 'myapp/list-shifts',
    nameHint: 'Permanent. Its tool’s path is /lib/ and this name.',
    summary: { header: 'Kind', of: (keys) => (keys.read_only ? 'Reads only' : 'May write') },
    starter: {
      keys: {
        description: 'Greets someone.',
        input_schema: {
          type: 'object',
          properties: { name: { type: 'string' } },
          required: ['name'],
        },
      },
      code: starterCode,
    },
  },
  {
    kind: 'flow',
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
    starter: {
      keys: { steps: [{ id: 'answer', agent: 'analyst', prompt: '{{ .input.question }}' }] },
    },
  },
  {
    kind: 'mcp_server',
    path: 'mcp-servers',
    title: 'MCP servers',
    noun: 'MCP server',
    icon: Server,
    description: 'Serve your tools to other MCP clients. Each caller gets what policy gives them.',
    exampleName: 'team',
    nameHint: 'Permanent. It is served at /mcp/ and this name.',
    summary: toolsSummary,
    fields: [
      displayName,
      {
        key: 'instructions',
        label: 'Instructions',
        type: 'prose',
        hint: 'Sent to clients when they connect.',
      },
      { key: 'tools', label: 'Tools', type: 'tools', required: true },
    ],
  },
];

export function pathOf({ path }: Kind, name: string): string {
  return `/console/${path}/${encodeURIComponent(name)}`;
}
