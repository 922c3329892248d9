import { z } from 'zod';
import { reservedAttributes, variableNamePattern } from '#contracts';
import { duration, filled, flag, list, text, textMap } from '../keys/values.ts';
import { budgets } from '../keys/budgets.ts';
import { key, shapeOf } from '../keys/key.ts';
import { defineKind } from '../keys/kind.ts';

const variableName = z
  .string()
  .regex(variableNamePattern, 'is not a variable name. Use letters, digits and "_".');

const mockUser = z.looseObject({
  email: filled.refine((email) => /^[^@\s]+@[^@\s]+$/.test(email), 'must be an e-mail address.'),
  name: text.optional(),
  admin: flag.optional(),
  groups: list.nullish(),
});

/** Gives the form that browsers send: lower case, with no default port or final slash. */
const origin = filled.transform((written, context) => {
  const url = URL.parse(written);
  if (url && url.href === `${url.origin}/` && /^https?:\/\/(\*\.)?[^*]+$/.test(url.origin)) {
    return url.origin;
  }
  context.addIssue('must be an origin such as https://app.example.com or https://*.example.com.');
  return z.NEVER;
});

const promptFor = z.strictObject({ prompt: filled, agent: filled.optional() });
const suggestedPrompt = z.union(
  [z.string().transform((prompt) => ({ prompt })), promptFor],
  'must be text, or have the keys prompt and agent.',
);

// Meant as days or months, `90` or `6m` would delete every conversation for good.
const retention = duration('36500d').refine(
  (ms) => ms >= 3_600_000,
  'must be at least 1h. A bare number counts seconds, and m minutes. For days, write 90d.',
);

export const project = defineKind('project', {
  title: 'ProjectSettings',
  about: "A project's `gangway.yaml`.",
  keys: {
    display_name: key(filled.optional(), { form: { label: 'Display name' } }),
    ai_instructions: key(text.optional(), {
      about: 'Added to the prompt of every agent.',
      form: { label: 'Instructions for agents', type: 'prose' },
    }),
    env: textMap(variableName, text).default({}).describe('Defaults for variables. No secrets.'),
    mock_users: key(z.array(mockUser).default([]), {
      about: 'People for gangway dev and policy tests.',
      specType: 'MockUser[]',
    }),
    embed_origins: key(z.array(origin).default([]), {
      about: 'The origins of the sites that may embed the chat.',
      form: { label: 'Sites that may embed the chat', placeholder: 'https://app.example.com' },
    }),
    suggested_prompts: key(z.array(suggestedPrompt).default([]), {
      about: 'Shown in an empty chat.',
      shape: shapeOf('SuggestedPrompt', 'Offered in an empty chat.', promptFor),
    }),
    generated_titles: key(flag.default(true), {
      about: "Whether the chat asks the agent's model for a short title for a new conversation.",
      form: { label: 'Generate titles for conversations' },
    }),
    audit_arguments: key(z.enum(['writes', 'all', 'none']).default('writes'), {
      about: "Which calls' arguments the audit log keeps, sealed.",
      form: {
        label: 'The audit log keeps the arguments of',
        options: { writes: 'Calls that can make changes', all: 'All calls', none: 'No call' },
      },
    }),
    conversation_retention: key(retention.optional(), {
      about: 'How long an idle conversation is kept, such as 90d. Without it, for ever.',
      form: {
        label: 'Delete idle conversations after',
        warning: 'Conversations that have been idle for longer will be deleted for good.',
      },
    }),
    budgets,
  },
  check(file, inspector) {
    const emails = new Set<string>();
    file.mock_users.forEach((user, index) => {
      const email = user.email.toLowerCase();
      if (emails.has(email))
        inspector.error(['mock_users', index, 'email'], 'is used twice. Remove one.');
      emails.add(email);
      for (const key of reservedAttributes.filter((name) => name in user)) {
        inspector.warn(['mock_users', index, key], 'is set by Gangway, so this value is ignored.');
      }
    });
  },
  mentions: ({ suggestedPrompts }) =>
    suggestedPrompts.flatMap(({ agent: name }, index) =>
      name
        ? { path: ['suggested_prompts', index, 'agent'], kind: 'agent', name, ifMissing: 'warning' }
        : [],
    ),
});
