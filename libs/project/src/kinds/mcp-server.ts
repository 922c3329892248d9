import { z } from 'zod';
import { key } from '../keys/key.ts';
import { defineKind, toolMentions } from '../keys/kind.ts';
import { securityOfCaller } from '../keys/security.ts';
import { filled, text, toolPath } from '../keys/values.ts';

export const mcpServer = defineKind('mcp_server', {
  title: 'McpServer',
  about: 'Tools that runtimes serve at `/mcp/{name}`.',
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
    security: securityOfCaller,
  },
  mentions: toolMentions,
});
