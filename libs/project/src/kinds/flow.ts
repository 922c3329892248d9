import { z } from 'zod';
import type { FlowStep } from '#contracts';
import type { Path } from '../yaml/yaml-file.ts';
import { filled, json, text, toolPath } from '../keys/values.ts';
import { inputSchema } from '../keys/input-schema.ts';
import type { Inspector } from '../keys/inspector.ts';
import { key } from '../keys/key.ts';
import { defineKind } from '../keys/kind.ts';
import { securityOfCaller } from '../keys/security.ts';

const flowRoots = ['input', 'steps', 'user'];

const step = z.strictObject({
  id: filled
    .refine((id) => /^[\w-]+$/.test(id), 'may hold only letters, digits, "_" and "-".')
    .describe('Later steps read this one as {{ .steps.ID }}.'),
  if: text.optional().describe('The step runs only when this condition is true.'),
  tool: toolPath.refine((path) => !path.endsWith('*'), 'must name one tool.').optional(),
  arguments: json.nullish(),
  agent: filled.optional(),
  prompt: filled.optional(),
});

type WrittenStep = z.output<typeof step>;

export const flow = defineKind('flow', {
  title: 'Flow',
  about: 'Ordered steps that call tools and agents.',
  keys: {
    description: text.optional(),
    input_schema: inputSchema.optional().describe('A JSON Schema for the input.'),
    steps: key(z.array(step).min(1), {
      about: 'Each calls a tool or an agent, in order.',
      toSpec: stepSpecs,
      specType: 'FlowStep[]',
    }),
    security: securityOfCaller,
  },
  mentions: ({ steps }) =>
    steps.map((one, index) =>
      'tool' in one
        ? { path: ['steps', index, 'tool'], tool: one.tool }
        : { path: ['steps', index, 'agent'], kind: 'agent', name: one.agent, ifMissing: 'error' },
    ),
});

function stepSpecs(steps: WrittenStep[], inspector: Inspector): FlowStep[] {
  const earlier = new Set<string>();
  return steps.flatMap((written, index) => {
    const path = ['steps', index];
    checkReferences(written, path, earlier, inspector);
    if (earlier.has(written.id))
      inspector.error([...path, 'id'], 'is used twice. Rename one step.');
    earlier.add(written.id);
    return stepSpec(written, path, inspector) ?? [];
  });
}

function checkReferences(
  written: WrittenStep,
  path: Path,
  earlier: Set<string>,
  inspector: Inspector,
): void {
  const before = inspector.references.length;
  inspector.condition([...path, 'if'], written.if, flowRoots);
  inspector.template([...path, 'arguments'], written.arguments, flowRoots);
  inspector.template([...path, 'prompt'], written.prompt, flowRoots);
  for (const reference of inspector.references.slice(before)) {
    const [root, id] = reference.reads;
    if (root === 'steps' && id !== undefined && !earlier.has(id)) {
      inspector.error(reference.path, `reads .steps.${id}, but no earlier step has that id.`);
    }
  }
}

function stepSpec(written: WrittenStep, path: Path, inspector: Inspector): FlowStep | undefined {
  const { tool, arguments: args, agent, prompt, ...common } = written;
  if (tool && !agent && !prompt) return { ...common, tool, arguments: args ?? {} };
  if (agent && prompt && !tool && !args) return { ...common, agent, prompt };
  inspector.error(path, 'must have either tool (with arguments) or agent with prompt.');
  return undefined;
}
