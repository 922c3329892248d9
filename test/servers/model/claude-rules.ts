import { Ajv2020 } from 'ajv/dist/2020.js';
import { firstFault, type Rule } from './api.ts';
import {
  blocksOf,
  claudeBlocks,
  type MessagesBody,
  placedBlocks,
  thinkingFault,
} from './claude-prompt.ts';

const docs = 'https://platform.claude.com/docs/en';
const reports = 'https://github.com/anthropics/claude-code/issues';

type Schema = Record<string, unknown>;

const words = (list: string) => list.split(/\s+/);
const holdsNamed = words('properties patternProperties dependentSchemas $defs definitions');
const holdsSchemas =
  words(`items prefixItems contains additionalProperties propertyNames allOf anyOf
  oneOf not if then else unevaluatedItems unevaluatedProperties contentSchema`);
const holdsValues =
  words(`$schema $id $ref $anchor $dynamicRef $dynamicAnchor $comment type enum const
  multipleOf maximum exclusiveMaximum minimum exclusiveMinimum maxLength minLength pattern maxItems
  minItems uniqueItems maxContains minContains maxProperties minProperties required dependentRequired
  format contentEncoding contentMediaType title description default deprecated readOnly writeOnly examples`);

function foreignKeyword(schema: unknown): string | undefined {
  if (typeof schema !== 'object' || !schema) return;
  return firstFault(Object.entries(schema), ([key, value]) => {
    if (holdsNamed.includes(key)) return firstFault(Object.values(value), foreignKeyword);
    if (holdsSchemas.includes(key)) return firstFault([value].flat(), foreignKeyword);
    return !holdsValues.includes(key) && key;
  });
}

let ajv: Ajv2020;
const isDraft2020 = ({ $schema, ...schema }: Schema) =>
  (ajv ??= new Ajv2020()).validateSchema(schema);

const eachSchema =
  (fault: (schema: Schema) => string | false | undefined): Rule<MessagesBody>['broken'] =>
  ({ body }) =>
    firstFault(body.tools, ({ input_schema }, index) => {
      const found = fault(input_schema ?? {});
      return found && `tools.${index}.custom.input_schema${found}`;
    });

/** Messages of one role that follow each other count as one. */
function turnsOf({ messages }: MessagesBody) {
  const turns: {
    role: string;
    at: number;
    blocks: { type: string; [field: string]: unknown }[];
  }[] = [];
  messages.forEach(({ role, content }, at) => {
    if (turns.at(-1)?.role !== role) turns.push({ role, at, blocks: [] });
    turns.at(-1)!.blocks.push(...blocksOf(content as string | { type: string }[]));
  });
  return turns;
}

/** What Claude refuses, whether Anthropic or Bedrock serves it. */
export const claudeRules: Rule<MessagesBody>[] = [
  {
    name: 'half of a surrogate pair',
    source: `${reports}/6376`,
    secondHand: true,
    broken: ({ body }) =>
      /(?<!\\)(\\\\)*\\ud[89a-f]/.test(JSON.stringify(body)) &&
      'The request body is not valid JSON: no low surrogate in string',
  },
  {
    name: "max_tokens over the model's limit",
    source: 'https://github.com/BerriAI/litellm/pull/15715',
    secondHand: true,
    broken: ({ body, asked = 0, maxOutput }) =>
      asked > maxOutput &&
      `max_tokens: ${asked} > ${maxOutput}, which is the maximum allowed number of output tokens for ${body.model}`,
  },
  {
    name: 'thinking that is off, or has a budget',
    source: `${docs}/models/sonnet-5-6/whats-new-sonnet-5-6`,
    broken: ({ body: { thinking } }) =>
      thinking &&
      thinking.type !== 'adaptive' &&
      `"thinking.type.${thinking.type}" is not supported for this model.`,
  },
  {
    name: 'a temperature',
    source: 'https://github.com/UKGovernmentBEIS/inspect_ai/issues/3721',
    secondHand: true,
    broken: ({ body }) =>
      ((body as { temperature?: number }).temperature ?? 1) !== 1 &&
      '`temperature` is deprecated for this model.',
  },
  {
    name: 'a tool name of other characters, or of over 128',
    source: 'https://github.com/microsoft/wassette/issues/56',
    secondHand: true,
    broken: ({ tools }) =>
      firstFault(
        tools,
        (name, index) =>
          !/^[\w-]{1,128}$/.test(name) &&
          `tools.${index}.custom.name: String should match pattern '^[a-zA-Z0-9_-]{1,128}$'`,
      ),
  },
  {
    name: 'two tools of one name',
    source: 'https://github.com/danny-avila/LibreChat/issues/13162',
    secondHand: true,
    broken: ({ tools }) =>
      new Set(tools).size < tools.length && 'tools: Tool names must be unique.',
  },
  {
    name: 'a schema that is not of type object',
    source: '@anthropic-ai/sdk/resources/messages/messages.d.ts',
    broken: eachSchema(({ type }) => type !== 'object' && ".type: Input should be 'object'"),
  },
  {
    name: 'a choice of schemas at the top',
    source: `${reports}/27337`,
    secondHand: true,
    broken: eachSchema(
      (schema) =>
        ['oneOf', 'allOf', 'anyOf'].some((key) => key in schema) &&
        ': input_schema does not support oneOf, allOf, or anyOf at the top level',
    ),
  },
  {
    name: 'an argument name of other characters, or of over 64',
    source: 'https://github.com/diegosouzapw/OmniRoute/issues/13552',
    secondHand: true,
    broken: eachSchema(
      ({ properties }) =>
        Object.keys(properties ?? {}).some((key) => !/^[\w.-]{1,64}$/.test(key)) &&
        ".properties: Property keys should match pattern '^[a-zA-Z0-9_.-]{1,64}$'",
    ),
  },
  {
    name: 'a schema that is not of draft 2020-12',
    source: `${reports}/63673`,
    secondHand: true,
    broken: eachSchema(
      (schema) =>
        !isDraft2020(schema) &&
        ': JSON schema is invalid. It must match JSON Schema draft 2020-12 (https://json-schema.org/draft/2020-12). Learn more about tool use at https://docs.claude.com/en/docs/tool-use.',
    ),
  },
  {
    name: 'a keyword that JSON Schema does not have',
    source: `${docs}/models/sonnet-5-6/whats-new-sonnet-5-6`,
    unconfirmed: 'the wording, and that it holds for tools that are not strict',
    broken: eachSchema((schema) => {
      const keyword = foreignKeyword(schema);
      return keyword && `: Schema keyword '${keyword}' is not supported`;
    }),
  },
  {
    name: 'an empty message',
    source: 'https://github.com/tidyverse/ellmer/issues/709',
    secondHand: true,
    broken: ({ body }) =>
      firstFault(
        body.messages,
        ({ content }, index) =>
          content.length === 0 &&
          `messages.${index}: all messages must have non-empty content except for the optional final assistant message`,
      ),
  },
  {
    name: 'blank text',
    source: 'https://github.com/NousResearch/hermes-agent/issues/55092',
    secondHand: true,
    broken: ({ body }) => {
      const blank = (field: string) => (block: { type: string; text?: string }) =>
        block.type === 'text' &&
        !block.text?.trim() &&
        `${field}: text content blocks must ${block.text ? 'contain non-whitespace text' : 'be non-empty'}`;
      const blocks = placedBlocks(body).flatMap(({ block }): { type: string }[] =>
        block.type === 'tool_result' && Array.isArray(block.content) ? block.content : [block],
      );
      return (
        firstFault(blocksOf(body.system || []), blank('system')) ??
        firstFault(blocks, blank('messages'))
      );
    },
  },
  {
    name: 'an answer as the last message',
    source: 'https://www.developersdigest.tech/errors/api/anthropic-api/400-invalid-request-error',
    secondHand: true,
    broken: ({ body }) =>
      body.messages.at(-1)?.role === 'assistant' &&
      'This model does not support assistant message prefill. The conversation must end with a user message.',
  },
  {
    name: 'a call id of other characters, or used twice',
    source: 'https://github.com/anomalyco/opencode/issues/1279',
    secondHand: true,
    broken: ({ body }) => {
      const seen = new Set<string>();
      return firstFault(placedBlocks(body), ({ block, path }) => {
        if (block.type !== 'tool_use') return;
        if (seen.has(block.id)) return `${path}: \`tool_use\` ids must be unique`;
        seen.add(block.id);
        return (
          !/^[\w-]+$/.test(block.id) &&
          `${path}.tool_use.id: String should match pattern '^[a-zA-Z0-9_-]+$'`
        );
      });
    },
  },
  {
    name: 'a result without its call',
    source: `${reports}/18947`,
    secondHand: true,
    broken: ({ body }) => {
      const turns = turnsOf(body);
      return firstFault(turns, ({ blocks, at }, turn) =>
        firstFault(
          blocks,
          ({ type, tool_use_id }, index) =>
            type === 'tool_result' &&
            !turns[turn - 1]?.blocks.some(({ id }) => id === tool_use_id) &&
            `messages.${at}.content.${index}: unexpected \`tool_use_id\` found in \`tool_result\` blocks: ${tool_use_id}. Each \`tool_result\` block must have a corresponding \`tool_use\` block in the previous message.`,
        ),
      );
    },
  },
  {
    name: 'a call whose result does not come next',
    source: `${reports}/8210`,
    secondHand: true,
    broken: ({ body }) => {
      const turns = turnsOf(body);
      return firstFault(turns, ({ blocks, at }, turn) => {
        const next = turns[turn + 1]?.blocks ?? [];
        const other = next.findIndex(({ type }) => type !== 'tool_result');
        const answered = next
          .slice(0, other < 0 ? undefined : other)
          .map((block) => block.tool_use_id);
        const open = blocks.filter(({ type, id }) => type === 'tool_use' && !answered.includes(id));
        return (
          open.length > 0 &&
          `messages.${at}: \`tool_use\` ids were found without \`tool_result\` blocks immediately after: ${open.map(({ id }) => id).join(', ')}. Each \`tool_use\` block must have a corresponding \`tool_result\` block in the next message.`
        );
      });
    },
  },
  {
    name: 'over four cache breakpoints',
    source: 'https://github.com/tghamm/Anthropic.SDK/issues/50',
    secondHand: true,
    broken: ({ body }) => {
      const found = claudeBlocks(body).filter(({ breakpoint }) => breakpoint).length;
      return (
        found > 4 && `A maximum of 4 blocks with cache_control may be provided. Found ${found}.`
      );
    },
  },
  {
    // The oldest, the newest or all thinking blocks may be left out, but none between two others.
    // Other parameters, the order of keys and cache marks are no change.
    name: 'thinking that was edited, or whose prefix has changed',
    source: `${docs}/build-with-claude/preserved-thinking/prefix-checks`,
    broken: ({ body }) => thinkingFault(body),
  },
];

export const claudeOverflow: Rule<MessagesBody> = {
  name: 'a prompt over the window',
  source: 'https://github.com/badlogic/pi-mono/blob/1608da8/packages/ai/src/utils/overflow.ts',
  secondHand: true,
  broken: ({ tokens, window }) =>
    tokens > window && `prompt is too long: ${tokens} tokens > ${window} maximum`,
};
