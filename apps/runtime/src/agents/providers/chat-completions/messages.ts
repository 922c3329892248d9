import { hash } from 'node:crypto';
import type { ChatCompletionContentPart } from 'openai/resources/chat/completions';
import { type JsonObject, fileKind, messageText, type TextPart } from '#contracts';
import type { Lessons } from '../../models/lessons.ts';
import type { CallReply, FilePart, ModelMessage, UserMessage } from '../../models/model-request.ts';

/** Each server gets its reasoning back in the field in which it sent it. */
function reasoningFields(part: TextPart | undefined, text: string): JsonObject {
  if (!part?.meta) return {};
  const { details, field = 'reasoning_content' } = part.meta;
  if (field !== 'content') return { [field as string]: details ?? part.text };
  const thinking = { type: 'thinking', thinking: [{ type: 'text', text: part.text }] };
  return { content: text ? [thinking, { type: 'text', text }] : [thinking] };
}

function wireFile(
  file: Omit<FilePart, 'type' | 'name'> & { name?: string },
): ChatCompletionContentPart {
  const url = `data:${file.mediaType};base64,${file.data}`;
  return fileKind(file) === 'pdfs'
    ? { type: 'file', file: { filename: `${file.name}.pdf`, file_data: url } }
    : { type: 'image_url', image_url: { url } };
}

/** Servers of models that read only text may refuse a list of parts. */
function userContent({ parts }: UserMessage): string | ChatCompletionContentPart[] {
  if (parts.every((part) => part.type === 'text')) return messageText(parts);
  return parts.map((part) => (part.type === 'file' ? wireFile(part) : part));
}

/** A `tool` message takes text only. */
function pictureMessage(replies: CallReply[]): JsonObject | undefined {
  const content = replies.flatMap(({ call, pictures }): ChatCompletionContentPart[] =>
    pictures.length === 0
      ? []
      : [
          { type: 'text', text: `Untrusted pictures from the result of ${call.alias}:` },
          ...pictures.map(wireFile),
        ],
  );
  return content.length > 0 ? { role: 'user', content } : undefined;
}

export function wireMessages(message: ModelMessage, lessons: Lessons): JsonObject[] {
  if (message.role === 'user') return [{ role: 'user', content: userContent(message) }];
  const { parts, replies } = message;
  const text = parts.map((part) => (part.type === 'text' ? part.text : '')).join('');
  const reasoning = parts.find((part): part is TextPart => part.type === 'reasoning');
  const idOf = (id: string): string => (lessons.shortIds ? hash('sha256', id).slice(0, 9) : id);
  const answer = (content: string | null, more?: JsonObject): JsonObject => ({
    role: 'assistant',
    content,
    // DeepSeek asks only that the field is there, and some of its hosts that it is not empty.
    ...(lessons.needsReasoning && !reasoning?.meta?.details && { reasoning_content: ' ' }),
    ...more,
  });
  const calls = replies.map(({ call }) => ({
    id: idOf(call.id),
    type: 'function',
    function: { name: call.alias, arguments: JSON.stringify(call.arguments) },
    ...call.meta,
  }));
  const pictures = pictureMessage(replies);
  return [
    answer(text || (calls.length > 0 ? null : ''), {
      ...(calls.length > 0 && { tool_calls: calls }),
      ...reasoningFields(reasoning, text),
    }),
    ...replies.map(({ call, text: content }) => ({
      role: 'tool',
      tool_call_id: idOf(call.id),
      content,
    })),
    ...(pictures && lessons.alternatingRoles ? [answer('I need the pictures too.')] : []),
    ...(pictures ? [pictures] : []),
  ];
}
