import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import { defaultAgent, GangwayError, isJsonObject, messageText, type UserPart } from '#contracts';
import { parse } from '#server';

export interface ChatRequest {
  conversationId: string;
  messageId: string;
  parts: UserPart[];
  agent: string;
}

/** The id of a conversation or a message. The client chooses it. */
export const clientId = z
  .string()
  .regex(/^[^\p{Cc}\p{Cs}]{1,100}$/u, 'Give 1 to 100 characters, none of them a control character');

const request = z.object({
  id: clientId,
  messages: z.array(z.unknown()),
  agent: clientId.nullish(),
});

const newest = z.object({
  message: z.object({
    id: clientId.default(() => randomUUID()),
    parts: z.array(z.object({ type: z.string(), text: z.string().optional() })),
  }),
});

function invalid(message: string): GangwayError {
  return new GangwayError('invalid_request', message);
}

/** Reads a `useChat` request. History comes from the store, so earlier messages are not read. */
export function parseChatRequest(body: unknown): ChatRequest {
  const { id, messages, agent } = parse(request, body);
  const found = messages.findLast((item) => isJsonObject(item) && item.role === 'user');
  if (!found) throw invalid('messages holds no message with the role "user". Add one.');
  const { message } = parse(newest, { message: found });
  if (message.parts.some(({ type }) => type === 'file')) {
    throw invalid('A message cannot hold files. Send their content as text.');
  }
  const parts = message.parts.flatMap(({ type, text }): UserPart[] =>
    type === 'text' && text ? [{ type, text }] : [],
  );
  if (!messageText(parts).trim())
    throw invalid('The message has no text. Give it a part of the type "text".');
  return { conversationId: id, messageId: message.id, parts, agent: agent ?? defaultAgent };
}
