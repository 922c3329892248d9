import type {
  ContentBlockParam,
  MessageCreateParams,
  Tool,
} from '@anthropic-ai/sdk/resources/messages';
import type { Conversation, Message } from '../../../examples/stand-in-model/model-request.ts';
import { type Block, digest } from './cache.ts';

export type MessagesBody = Omit<MessageCreateParams, 'tools'> & { tools?: Tool[] };

/** A string stands for one text block. */
export const blocksOf = <Part>(content: string | Part[] = []) =>
  typeof content === 'string' ? [{ type: 'text' as const, text: content }] : content;

/** Every block of the messages, with the path by which an error names it. */
export const placedBlocks = ({ messages }: MessagesBody) =>
  messages.flatMap(({ role, content }, message) =>
    blocksOf<ContentBlockParam>(content).map((block, index) => ({
      role,
      block: block as ContentBlockParam,
      path: `messages.${message}.content.${index}`,
    })),
  );

const textOf = (blocks: { type: string; text?: string }[]) =>
  blocks.map(({ text = '' }) => text).join('');
const picturesIn = (blocks: { type: string }[]) =>
  blocks.filter(({ type }) => type === 'image').length;

function readMessage({ role, content }: MessagesBody['messages'][number]): Message[] {
  const blocks: ContentBlockParam[] = blocksOf(content);
  if (role === 'assistant') {
    const calls = blocks
      .filter((block) => block.type === 'tool_use')
      .map(({ id, name, input }) => ({ id, name, arguments: input }));
    const reasoning = blocks.flatMap((block) => (block.type === 'thinking' ? block.thinking : []));
    return [{ role, text: textOf(blocks), calls, reasoning }];
  }
  const results = blocks
    .filter((block) => block.type === 'tool_result')
    .map(({ tool_use_id: callId, content }): Message => {
      const parts = blocksOf<{ type: string }>(content);
      return { role: 'tool', callId, text: textOf(parts), pictures: picturesIn(parts) };
    });
  if (results.length === blocks.length) return results;
  return [...results, { role: 'user', text: textOf(blocks), pictures: picturesIn(blocks) }];
}

export const readClaude = ({ system, tools = [], messages }: MessagesBody): Conversation => ({
  system: textOf(blocksOf(system)),
  tools: tools.map(({ name }) => name),
  messages: messages.flatMap(readMessage),
});

/** A block as the model reads it: without its cache mark, and with a string spelt as a block. */
function plain(block: object): object {
  const { cache_control, ...rest } = block as Record<string, unknown>;
  if (rest.type !== 'tool_result') return rest;
  return { ...rest, content: blocksOf(rest.content as string | object[]).map(plain) };
}

const isMarked = (block: object): boolean =>
  !!(block as Tool).cache_control ||
  ('content' in block && Array.isArray(block.content) && block.content.some(isMarked));

/** https://platform.claude.com/docs/en/build-with-claude/prompt-caching */
export function claudeBlocks(body: MessagesBody): Block[] {
  const blockOf = (block: object, role?: string): Block => ({
    value: { role, ...plain(block) },
    breakpoint: isMarked(block),
  });
  return [
    ...[...(body.tools ?? []), ...blocksOf(body.system)].map((block) => blockOf(block)),
    // Another choice of tool keeps the cached tools and system prompt, and loses the messages.
    { value: body.tool_choice?.type ?? 'auto' },
    ...placedBlocks(body).map(({ block, role }, index, all) => ({
      ...blockOf(block, role),
      ...(body.cache_control && index === all.length - 1 && { breakpoint: true }),
    })),
  ];
}

/** What a thinking block is bound to. Earlier thinking counts only through `previous`. */
interface Binding {
  system: string;
  tools: string;
  messages: string;
  /** The thinking block before it, so that one left out between two others shows. */
  previous: string;
}

/** Gives each thinking block of a request with what now stands before it, and the same for the reply. */
function bindings(body: MessagesBody) {
  let next: Binding = {
    system: digest(blocksOf(body.system).map(plain)),
    tools: digest((body.tools ?? []).map(plain)),
    messages: '',
    previous: '',
  };
  const thoughts = [];
  for (const { role, block, path } of placedBlocks(body)) {
    if (block.type === 'thinking') {
      thoughts.push({ block, path, now: next });
      next = { ...next, previous: digest(block.signature) };
    } else {
      next = { ...next, messages: digest([next.messages, role, plain(block)]) };
    }
  }
  return { thoughts, next };
}

/** The signature holds all that is needed to check it, so any double checks another's. */
export const signThinking = (body: MessagesBody, thinking: string): string =>
  btoa(JSON.stringify({ ...bindings(body).next, thinking: digest(thinking) }));

function opened(signature: string): (Binding & { thinking: string }) | undefined {
  try {
    return JSON.parse(atob(signature));
  } catch {
    return undefined;
  }
}

/** Why the first thinking block that fails its check does. */
export function thinkingFault(body: MessagesBody): string | undefined {
  for (const { block, path, now } of bindings(body).thoughts) {
    const invalid = `${path}: Invalid \`signature\` in \`thinking\` block`;
    const then = opened(block.signature);
    if (then?.thinking !== digest(block.thinking)) return invalid;
    const bound = `${invalid}. The block is bound to a different conversation. Remove the block, or set \`thinking.block_binding.prefix_mismatch_behavior\` to "drop_block".`;
    if (then.system !== now.system) {
      return `${bound} The \`system\` prompt differs from the one this block was created with.`;
    }
    const gap = now.previous !== '' && now.previous !== then.previous;
    if (gap || then.tools !== now.tools || then.messages !== now.messages) return bound;
  }
}
