import { z } from 'zod';
import type { McpServerSpec } from '#contracts';
import { filled, text, toolPath } from './fields.ts';
import { defineKind } from './inspector.ts';
import { securityOfCaller, securitySpec } from './security.ts';

const schema = z.strictObject({
  type: z.literal('mcp_server').optional(),
  display_name: filled.optional(),
  instructions: text.optional().describe('Sent to clients when they connect.'),
  tools: z.array(toolPath).describe('The paths to serve. A path may end in /*.'),
  security: securityOfCaller,
});

export const mcpServer = defineKind(schema, (file, inspector, { name }): McpServerSpec => ({
  displayName: file.display_name ?? name,
  instructions: file.instructions,
  tools: file.tools,
  security: securitySpec(file.security, inspector),
}));
