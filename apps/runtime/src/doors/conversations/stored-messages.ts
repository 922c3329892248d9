import type { DynamicToolUIPart, UIMessage } from 'ai';
import {
  attachmentPath,
  type Card,
  type ChatDataParts,
  type ChatMetadata,
  readTurnInput,
  replyId,
  type RunRecord,
} from '#contracts';
import { endOf, type ReplyChunk, ReplyChunks } from '../chat/reply-chunks.ts';
import type { Journal } from '../../runs/journal.ts';

export type ChatMessage = UIMessage<ChatMetadata, ChatDataParts>;

/** Does to a message what the AI SDK does in the browser, for the chunks that a journal gives. */
function apply(message: ChatMessage, chunk: ReplyChunk): void {
  const { parts } = message;
  switch (chunk.type) {
    case 'start':
    case 'finish':
    case 'message-metadata':
      message.metadata = { ...message.metadata, ...chunk.messageMetadata };
      return;
    case 'start-step':
      parts.push({ type: 'step-start' });
      return;
    case 'text-start':
      parts.push({ type: 'text', text: '', state: 'done' });
      return;
    case 'reasoning-start':
      parts.push({ type: 'reasoning', id: chunk.id, text: '', state: 'done' });
      return;
    case 'text-delta':
    case 'reasoning-delta':
      (parts.at(-1) as { text: string }).text += chunk.delta;
      return;
    case 'tool-input-available': {
      const { type, dynamic, ...call } = chunk;
      parts.push({ type: 'dynamic-tool', state: 'input-available', ...call });
      return;
    }
    case 'tool-output-available':
    case 'tool-output-error': {
      const { type, dynamic, ...outcome } = chunk;
      const call = parts.findLast(
        (part) => part.type === 'dynamic-tool' && part.toolCallId === chunk.toolCallId,
      );
      Object.assign(call as DynamicToolUIPart, outcome, { state: type.slice('tool-'.length) });
      return;
    }
    default: {
      if (!('data' in chunk)) return;
      const same = (part: ChatMessage['parts'][number]): boolean =>
        part.type === chunk.type && 'id' in part && part.id === chunk.id;
      const index = parts.findIndex(same);
      parts[index < 0 ? parts.length : index] = chunk;
    }
  }
}

/** A turn as `useChat` holds it. A running turn's reply is left out: it comes by rejoining. */
export function storedMessages(
  turn: RunRecord,
  journal: Journal,
  cards: readonly Card[],
  versions?: string[],
): ChatMessage[] {
  const { parts, files = [] } = readTurnInput(turn.input);
  const attached = files.map(({ id, filename, mediaType }) => ({
    type: 'file' as const,
    filename,
    mediaType,
    url: attachmentPath + id,
  }));
  const prompt: ChatMessage = {
    id: turn.key,
    role: 'user',
    parts: [...attached, ...parts],
    metadata: versions && { versions },
  };
  if (turn.status === 'running') return [prompt];
  const reply: ChatMessage = { id: replyId(turn.key), role: 'assistant', parts: [] };
  const chunks = new ReplyChunks((chunk) => apply(reply, chunk));
  chunks.start(turn.key, { agent: turn.name });
  for (const entry of journal.entries) chunks.entry(entry);
  chunks.end({ ...endOf(turn, journal), cards });
  return [prompt, reply];
}
