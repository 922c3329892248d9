import { z } from 'zod';
import type { ProjectSpec } from '#contracts';
import { reservedAttributes, variableNamePattern } from '#contracts';
import { duration, filled, flag, list, text } from './fields.ts';
import { defineKind } from './inspector.ts';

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

const suggestedPrompt = z.union(
  [
    z.string().transform((prompt) => ({ prompt })),
    z.strictObject({ prompt: filled, agent: filled.optional() }),
  ],
  'must be text, or have the keys prompt and agent.',
);

const schema = z.strictObject({
  type: z.literal('project').optional(),
  display_name: filled.optional(),
  ai_instructions: text.optional().describe('Added to the prompt of every agent.'),
  env: z.record(variableName, text).default({}).describe('Defaults for variables. No secrets.'),
  mock_users: z.array(mockUser).default([]).describe('People for gangway dev and policy tests.'),
  embed_origins: z.array(origin).default([]).describe('The sites that may embed the chat.'),
  suggested_prompts: z.array(suggestedPrompt).default([]).describe('Shown in an empty chat.'),
  conversation_retention: duration('36500d')
    // Meant as days or months, `90` or `6m` would delete every conversation for good.
    .refine(
      (ms) => ms >= 3_600_000,
      'must be at least 1h. A bare number counts seconds, and m minutes. For days, write 90d.',
    )
    .optional()
    .describe('Deletes conversations idle for longer.'),
});

export const project = defineKind(schema, (file, inspector): ProjectSpec => {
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
  return {
    displayName: file.display_name,
    aiInstructions: file.ai_instructions,
    env: file.env,
    mockUsers: file.mock_users,
    embedOrigins: file.embed_origins,
    suggestedPrompts: file.suggested_prompts,
    conversationRetentionMs: file.conversation_retention,
  };
});
