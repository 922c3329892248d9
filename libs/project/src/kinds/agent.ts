import { z } from 'zod';
import type { AgentSpec } from '#contracts';
import { filled, flag, text, toolPath } from './fields.ts';
import { defineKind } from './inspector.ts';
import { securityOfCaller, securitySpec } from './security.ts';

export const defaultModel = 'default';

const schema = z.strictObject({
  type: z.literal('agent').optional(),
  display_name: filled.optional(),
  description: text.optional().describe('Shown in the agent picker.'),
  system_prompt: text.optional(),
  model: filled.default(defaultModel).describe('The name of a file in models/.'),
  tools: z.array(toolPath).optional().describe('Paths. Without this key, all that policy allows.'),
  task_creation_enabled: flag.default(false).describe('Offers tools of the category planning.'),
  tool_loading: z
    .enum(['auto', 'all'])
    .default('auto')
    .describe('With auto, the model loads the tools of a large set as it needs them.'),
  tool_overflow: z
    .enum(['search', 'fail'])
    .default('search')
    .describe('What to do past 128 tools.'),
  security: securityOfCaller,
});

export const agent = defineKind(schema, (file, inspector, { name }): AgentSpec => ({
  displayName: file.display_name ?? name.charAt(0).toUpperCase() + name.slice(1),
  description: file.description,
  systemPrompt: file.system_prompt,
  model: file.model,
  tools: file.tools,
  taskCreationEnabled: file.task_creation_enabled,
  toolLoading: file.tool_loading,
  toolOverflow: file.tool_overflow,
  security: securitySpec(file.security, inspector),
}));
