import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import {
  defaultAgent,
  GangwayError,
  isJsonObject,
  type JsonObject,
  maxContextBytes,
  messageText,
  promptId,
  replyId,
  type UserPart,
} from '#contracts';
import { parse } from '#server';
import type { SentFile } from './uploads.ts';

export interface ChatRequest {
  conversationId: string;
  messageId: string;
  parts: UserPart[];
  files: SentFile[];
  context?: JsonObject;
  agent: string;
  /** The message has been answered before, so its turn must exist. */
  resume: boolean;
  /** Where it belongs among the conversation's versions. `replaces` and `after` are message ids. */
  placing: { replaces?: string; edit?: boolean; after?: string };
}

/** The id of a conversation or a message. The client chooses it. */
export const clientId = z
  .string()
  .regex(/^[^\p{Cc}\p{Cs}]{1,100}$/u, 'Give 1 to 100 characters, none of them a control character');

const request = z.object({
  id: clientId,
  messages: z.array(z.unknown()),
  agent: clientId.nullish(),
  context: z
    .custom<JsonObject>(isJsonObject, 'Give a JSON object')
    .refine(
      (context) => Buffer.byteLength(JSON.stringify(context)) <= maxContextBytes,
      `Give at most ${maxContextBytes / 1024} KiB of JSON`,
    )
    .nullish(),
  resume: z.boolean().nullish(),
  replaces: z
    .string()
    .refine(promptId, "Give an answer's id")
    .transform(promptId)
    .pipe(clientId)
    .nullish(),
  messageId: z.unknown().optional(),
});

const newest = z.object({
  message: z.object({
    id: clientId.default(() => randomUUID()),
    parts: z.array(
      z.object({
        type: z.string(),
        text: z.string().optional(),
        url: z.string().optional(),
        filename: z.string().optional(),
        mediaType: z.string().optional(),
      }),
    ),
  }),
});

function invalid(message: string): GangwayError {
  return new GangwayError('invalid_request', message);
}

/** Reads a `useChat` request. History comes from the store, so earlier messages are not read. */
export function parseChatRequest(body: unknown): ChatRequest {
  const { id, messages, agent, context, resume, replaces, messageId } = parse(request, body);
  const found = messages.findLast((item) => isJsonObject(item) && item.role === 'user');
  if (!found) throw invalid('messages holds no message with the role "user". Add one.');
  const { message } = parse(newest, { message: found });
  const files = message.parts.filter(({ type }) => type === 'file');
  const parts = message.parts.flatMap(({ type, text }): UserPart[] =>
    type === 'text' && text ? [{ type, text }] : [],
  );
  if (!messageText(parts).trim() && files.length === 0)
    throw invalid('The message has no text. Give it a part of the type "text".');
  // A bare `regenerate()` shows neither, and may be the retry of a message that never arrived.
  const named = [messageId, ...messages.map((item) => isJsonObject(item) && item.id)];
  const before = messages[messages.indexOf(found) - 1];
  const after = clientId.safeParse(isJsonObject(before) && promptId(before.id)).data;
  return {
    conversationId: id,
    messageId: message.id,
    parts,
    files,
    context: context ?? undefined,
    agent: agent ?? defaultAgent,
    resume: resume === true || (!replaces && named.includes(replyId(message.id))),
    placing: { replaces: replaces ?? undefined, edit: messageId === message.id, after },
  };
}
