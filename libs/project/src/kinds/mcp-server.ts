import { z } from 'zod';
import { key } from '../keys/key.ts';
import { defineKind, type Mention, toolMentions } from '../keys/kind.ts';
import { securityOfCaller } from '../keys/security.ts';
import { filled, list, text, toolPath, valueTypes } from '../keys/values.ts';

/** A list asks each of its connectors at once. */
const mostConnectors = 32;

const connectors = list
  .refine(({ length }) => length <= mostConnectors, `must name at most ${mostConnectors}.`)
  .register(valueTypes, { type: 'list' });

export const mcpServer = defineKind('mcp_server', {
  title: 'McpServer',
  about: 'Tools, resources and prompts that runtimes serve at `/mcp/{name}`.',
  keys: {
    display_name: key(filled.optional(), {
      otherwise: (name) => name,
      form: { label: 'Display name' },
    }),
    instructions: key(text.optional(), {
      about: 'Sent to clients when they connect.',
      form: { label: 'Instructions', type: 'prose' },
    }),
    tools: key(z.array(toolPath), {
      about: 'The paths to serve. A path may end in /*.',
      form: { label: 'Tools', type: 'tools' },
    }),
    tool_loading: key(z.enum(['auto', 'all', 'search']).default('auto'), {
      about:
        'With search, clients get search_tools and call_tool in place of the list. With auto they do past 128 tools.',
      form: {
        label: 'Clients get',
        options: {
          auto: 'The list of tools, or a search past 128',
          all: 'The whole list of tools',
          search: 'A tool to search, and one to call',
        },
        later: true,
      },
    }),
    resources: key(connectors.optional(), {
      otherwise: () => [],
      about: 'The slugs of the connectors whose resources and apps are served.',
      form: { label: 'Resources of', type: 'words', later: true },
    }),
    prompts: key(connectors.optional(), {
      otherwise: () => [],
      about: 'The slugs of the connectors whose prompts are served.',
      form: { label: 'Prompts of', type: 'words', later: true },
    }),
    roots: key(connectors.optional(), {
      otherwise: () => [],
      about: "The slugs of the connectors that may ask a client for its folders' paths.",
      form: { label: 'Tell roots to', type: 'words', later: true },
    }),
    security: securityOfCaller,
  },
  mentions: (spec) => [
    ...toolMentions(spec),
    ...(['resources', 'prompts', 'roots'] as const).flatMap((key) =>
      spec[key].map((name, at): Mention => ({
        path: [key, at],
        kind: 'connector',
        name,
        ifMissing: 'warning',
      })),
    ),
  ],
});
