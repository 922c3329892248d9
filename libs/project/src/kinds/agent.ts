import { z } from 'zod';
import { isDoorAgent } from '#contracts';
import { key } from '../keys/key.ts';
import { defineKind, type Mention, toolMentions } from '../keys/kind.ts';
import { securityOfCaller } from '../keys/security.ts';
import { filled, flag, text, toolPath } from '../keys/values.ts';

const defaultModel = 'default';

export const agent = defineKind('agent', {
  title: 'Agent',
  about: 'A prompt, a model and a list of tools.',
  keys: {
    display_name: key(filled.optional(), {
      otherwise: (name) => name.charAt(0).toUpperCase() + name.slice(1),
      form: { label: 'Display name' },
    }),
    description: key(text.optional(), {
      about: 'Shown in the agent picker.',
      form: { label: 'Description' },
    }),
    model: key(filled.default(defaultModel), {
      about: "The name of one of the project's models.",
      form: { label: 'Model', type: 'model' },
    }),
    system_prompt: key(text.optional(), { form: { label: 'System prompt', type: 'prose' } }),
    tools: key(z.array(toolPath).optional(), {
      about: 'Paths. Without this key, all that policy allows.',
      form: { label: 'Tools', type: 'tools' },
    }),
    task_creation_enabled: key(flag.default(false), {
      about: 'Offers tools of the category planning. The chat shows the plan as a checklist.',
      form: { label: 'Planning' },
    }),
    tool_loading: key(z.enum(['auto', 'all']).default('auto'), {
      about: 'With auto, the model loads the tools of a large set as it needs them.',
      form: {
        label: 'A large set of tools',
        options: { auto: 'Is loaded as the model needs it', all: 'Is sent whole, up to 128' },
        later: true,
      },
    }),
    tool_overflow: key(z.enum(['search', 'fail']).default('search'), {
      about: 'What to do past 128 tools.',
      form: {
        label: 'With more than 128 tools',
        options: { search: 'Let the model search for tools', fail: 'Refuse the message' },
      },
    }),
    security: securityOfCaller,
  },
  nameFault: (name) =>
    isDoorAgent(name)
      ? `The name "${name}" stands for a way in other than chat. Rename the agent.`
      : undefined,
  mentions(spec) {
    const model: Mention = { path: ['model'], kind: 'model', name: spec.model, ifMissing: 'error' };
    return [...(spec.model === defaultModel ? [] : [model]), ...toolMentions(spec)];
  },
});
