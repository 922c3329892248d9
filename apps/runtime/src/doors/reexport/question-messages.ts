import {
  type InputRequiredResult,
  ProtocolError,
  ProtocolErrorCode,
} from '@modelcontextprotocol/server';
import { z } from 'zod';
import type { Card, CardAnswer, JsonObject, Question, QuestionRequest } from '#contracts';
import { readCompletion, readRoots } from '#drivers';
import type { Journal } from '../../runs/journal.ts';
import { jsonObject } from '../../tools/calls/arguments.ts';

export type QuestionCard = Omit<Card<QuestionRequest>, 'question'> & { question: Question };

/** Names one question of a call: the call's run, and the question's position in that. */
export interface QuestionRef {
  runId: string;
  index: number;
}

const questionRef = z.tuple([z.uuid(), z.coerce.number().int().min(0)]);

const elicitResult = z.object({
  action: z.enum(['accept', 'decline', 'cancel']),
  content: jsonObject.nullish(),
});

function refText({ runId, index }: QuestionRef): string {
  return `${runId}.${index}`;
}

export function readRef(text: unknown): QuestionRef | undefined {
  const { data } = questionRef.safeParse(typeof text === 'string' && text.split('.'));
  return data && { runId: data[0], index: data[1] };
}

export function readAnswer({ question }: QuestionCard, result: unknown): CardAnswer | undefined {
  if (question.mode === 'sampling' || question.mode === 'roots') {
    if (result === undefined) return undefined;
    const read = question.mode === 'roots' ? readRoots : readCompletion;
    const content = read({ content: jsonObject.safeParse(result).data });
    return content ? { action: 'accept', content } : { action: 'dismiss' };
  }
  const { data } = elicitResult.safeParse(result);
  if (!data) return undefined;
  const { action, content } = data;
  return { action: action === 'cancel' ? 'dismiss' : action, content: content ?? undefined };
}

export function invalidState(): ProtocolError {
  return new ProtocolError(
    ProtocolErrorCode.InvalidParams,
    'The requestState is not that of this call of yours. Send it back as it came, with the same tool and arguments.',
  );
}

/** The client knows only of Gangway, so a message says which server is asking. */
export function inputRequest({
  question,
  displayName,
}: Pick<QuestionCard, 'question' | 'displayName'>): {
  method: string;
  params: JsonObject;
} {
  if (question.mode === 'sampling')
    return { method: 'sampling/createMessage', params: question.prompt };
  if (question.mode === 'roots') return { method: 'roots/list', params: {} };
  const params = { ...question, message: `${displayName}: ${question.message}` };
  return { method: 'elicitation/create', params };
}

/** How a client of 2025 is asked, on the stream of its call. */
export function questionRequest(ref: QuestionRef, card: QuestionCard): JsonObject {
  const { method, params } = inputRequest(card);
  if (card.question.mode === 'url') params.elicitationId = card.id;
  return { jsonrpc: '2.0', id: refText(ref), method, params };
}

/** How a client of 2026-07-28 is asked. It calls again with the answer. */
export function questionResult(
  ref: QuestionRef,
  card: QuestionCard,
  journal: Journal,
): InputRequiredResult {
  const position = String(ref.index);
  return {
    resultType: 'input_required',
    inputRequests: {
      [journal.value(position, 'key')!]: inputRequest(card),
      ...journal.value(position, 'alongside'),
    },
    requestState: refText(ref),
  } as InputRequiredResult;
}
