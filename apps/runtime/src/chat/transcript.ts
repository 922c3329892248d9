import { messageText, readTurnInput, type RunRecord } from '#contracts';
import type { ModelMessage } from '../models/model-request.ts';
import { Journal } from '../runs/journal.ts';
import { pathsUsedBy, stepIn, stepMessage, textOf } from './step.ts';

/** What earlier turns leave for the next. */
export interface Transcript {
  messages: readonly ModelMessage[];
  /** The paths of the tools that were found or called, oldest first. */
  used: readonly string[];
}

export function promptOf(record: RunRecord): string {
  return messageText(readTurnInput(record.input));
}

/** Many models' chat templates refuse a user's message that does not follow an answer. */
const noAnswer: ModelMessage = {
  role: 'assistant',
  origin: '',
  parts: [{ type: 'text', text: '(This turn ended before it was answered.)' }],
  replies: [],
};

export function transcriptOf(record: RunRecord): Transcript {
  const journal = Journal.parse(record);
  const messages: ModelMessage[] = [{ role: 'user', text: promptOf(record) }];
  const used: string[] = [];
  let answered = false;
  for (const entry of journal.entries) {
    const step = stepIn(entry);
    if (!step || entry.type !== 'value') continue;
    const message = stepMessage(step, entry.position, journal);
    if (message.replies.length === 0 && !textOf(step).trim()) continue;
    answered = message.replies.length === 0;
    messages.push(message);
    used.push(...pathsUsedBy(step));
  }
  if (!answered) messages.push(noAnswer);
  return { messages, used };
}
