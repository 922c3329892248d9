import type { Epoch, Facts, JsonObject, Memory, PastWrite, Summary } from '#contracts';
import { modelContent, type Picture, startOf } from '#mcp';
import { sessionLostNote } from '../../tools/calls/tool-result.ts';
import type { CallReply, ModelMessage, StepPart } from '../models/model-request.ts';
import { weakMemo } from '../models/weak-memo.ts';
import { failureText, isBuiltIn, unfinished } from '../history/step.ts';
import { readAlias } from '../menu/agent-tools.ts';
import { linksIn } from '../menu/linked-resources.ts';
import { shownFiles, withheldText } from './files.ts';
import { noteOn } from './facts.ts';
import {
  isAnswered,
  type Item,
  type PastCall,
  type StepItem,
  turnStart,
} from '../history/history.ts';
import { note, summaryMark, unmarked, untrusted } from '../history/marks.ts';
import { writesInWords } from '../history/writes.ts';
import { fairShare } from '../models/sizes.ts';

/** What a call's result says, before it is bounded and marked. */
export interface ResultContent {
  text: string;
  pictures: Picture[];
  isError: boolean;
  fromOutside: boolean;
  /** The executor has cut it, and the whole is stored apart. */
  truncated?: boolean;
  sessionLost?: boolean;
  account?: string;
}

/** However many calls share a step, each result keeps enough to show what happened. */
const leastResultBytes = 200;

/** Every call gets a reply, even one that never ended. */
export const contentOf = weakMemo(({ call, outcome, started }: PastCall): ResultContent => {
  if (!outcome || 'error' in outcome) {
    const text = outcome ? failureText(call, outcome.error) : unfinished(started);
    return { text, pictures: [], isError: true, fromOutside: false };
  }
  const { target } = call;
  const { isError, truncated, sessionLost, account } = outcome.result;
  // A function may pass on what a server told it, and a search passes on descriptions.
  const fromOutside = target.kind === 'tool' ? !isBuiltIn(target.path) : target.kind !== 'connect';
  return { ...modelContent(outcome.result), isError, fromOutside, truncated, sessionLost, account };
});

/** How one item is shown. Its JSON text is the key under which the message is cached. */
interface View {
  reasoning?: boolean;
  pictures?: boolean;
  resultBytes?: number;
  canRead?: boolean;
  withheld?: string[];
  before?: string;
  after?: string;
}

function replyTo(past: PastCall, bytes: number, view: View): CallReply {
  const { call } = past;
  const { text, pictures, isError, fromOutside, truncated, sessionLost, account } = contentOf(past);
  const shown = Buffer.byteLength(text) > bytes ? startOf(text, bytes) : text;
  const rest = view.canRead
    ? `${readAlias} with the id "${call.id}" searches all of it, or reads on from there.`
    : 'Ask the tool for less.';
  const lines = [
    shown && (isError ? 'Error: ' : '') + (fromOutside ? untrusted(shown) : unmarked(shown)),
    call.target.kind === 'not_run' && call.target.definition && untrusted(call.target.definition),
    (truncated || shown !== text) &&
      note(`This result is cut at character ${shown.length}. ${rest}`),
    account && note(`This call acted as the account ${JSON.stringify(account)}.`),
    sessionLost && note(sessionLostNote),
    ...past.remarks.map(
      ({ by, reason }) =>
        `${note('Another person had to approve this call, and did so with this remark:')}\n${untrusted(`${by}: ${reason}`)}`,
    ),
    view.canRead &&
      linksIn(past).length > 0 &&
      note(`${readAlias} with the id "${call.id}" and a link's uri reads what it links to.`),
    pictures.length > 0 &&
      (view.pictures
        ? !shown && `${isError ? 'Error: ' : ''}See the picture.`
        : note('The pictures in this result cannot be shown to you. The user can see them.')),
  ];
  return {
    call,
    text: lines.filter(Boolean).join('\n'),
    pictures: view.pictures ? pictures : [],
    isError,
  };
}

function stepMessage({ step, calls }: StepItem, view: View): ModelMessage {
  const parts: StepPart[] = view.reasoning
    ? [...step.parts]
    : step.parts.filter(({ type }) => type !== 'reasoning').map(({ meta, ...part }) => part);
  if (!isAnswered(step)) {
    parts.push({ type: 'text', text: '(This turn ended before it was answered.)' });
  }
  const sizes = calls.map((past) => Buffer.byteLength(contentOf(past).text));
  const bytes = Math.max(fairShare(sizes, view.resultBytes!), leastResultBytes);
  const sent = parts.filter((part) => part.type === 'call');
  const replies = calls.map((past, index) => ({
    ...replyTo(past, bytes, view),
    call: sent[index]!,
  }));
  if (view.after) replies.at(-1)!.text += `\n${view.after}`;
  return { role: 'assistant', parts, replies };
}

/** A page can show what anyone wrote, so it is marked as a server's result is. */
function contextText(context: JsonObject): string {
  const about = note("This data says what the user's page showed when they sent the message.");
  return `${about}\n${untrusted(JSON.stringify(context))}`;
}

function ranBeforeText(writes: PastWrite[]): string {
  const about = note(
    'The user has edited a message or asked for a new answer. In the versions that you no longer see, these calls were made, which can change things. Nothing was undone. Do not repeat one unasked.',
  );
  return `${about}\n${writesInWords(writes)}`;
}

const messageOf = weakMemo((item: Item, key: string): ModelMessage => {
  const view = JSON.parse(key) as View;
  if (item.role === 'assistant') return stepMessage(item, view);
  const files = Object.groupBy(item.files ?? [], ({ id }) =>
    view.withheld?.includes(id) ? 'withheld' : 'sent',
  );
  // In a flow, this text can hold what a server wrote.
  const texts = [
    view.before,
    files.withheld && withheldText(files.withheld),
    ...item.parts.map(({ text }) => unmarked(text)),
    item.context && contextText(item.context),
    item.ranBefore && ranBeforeText(item.ranBefore),
    view.after,
  ];
  return {
    role: 'user',
    parts: texts.flatMap((text) => (text ? { type: 'text', text } : [])),
    attached: files.sent && shownFiles(files.sent, view.resultBytes!, view.canRead!),
  };
});

const summaryText = weakMemo(({ text, writes, files }: Summary): string => {
  return summaryMark(
    [
      'Earlier messages were taken out to make room, with any steps already taken for the next request. This summary of them may repeat what servers wrote:',
      untrusted(text),
      writes.length > 0 &&
        `These calls, which can change things, were made. Do not repeat one unasked:\n${writesInWords(writes)}`,
      files &&
        `The user attached these text files, which ${readAlias} reads by their ids:\n${untrusted(files.join('\n'))}`,
    ]
      .filter(Boolean)
      .join('\n'),
  );
});

/** The items from a place on. A turn that is cut keeps its user's message. */
export function keptItems(items: readonly Item[], from: number): Item[] {
  return items.filter(({ place }) => place >= from || place === turnStart(from));
}

/** What the present model and its tools add to an epoch. */
export interface Reader {
  /** Whose reasoning it takes back. */
  origin?: string;
  seesPictures: boolean;
  canRead: boolean;
  memories: readonly Memory[];
  facts: Facts;
}

/**
 * The messages of an epoch, one for each of `kept`. What has changed before a step is noted at the
 * end of the message before it, and stays there.
 */
export function layOut(kept: readonly Item[], epoch: Epoch, reader: Reader): ModelMessage[] {
  const { resultBytes, summary, withheld } = epoch;
  let known = epoch.facts;
  return kept.map((item, index) => {
    const next = kept[index + 1];
    const noted = next?.role === 'assistant' && next.place > epoch.start && next.step.facts;
    const facts = next ? noted : reader.facts;
    const after = (facts && noteOn(facts, reader.memories, known)) || undefined;
    if (facts) known = facts;
    const view: View =
      item.role === 'user'
        ? {
            before: index === 0 && summary ? summaryText(summary) : undefined,
            after,
            ...(item.files && { resultBytes, withheld, canRead: reader.canRead }),
          }
        : {
            reasoning: item.place >= epoch.reasoningFrom && item.step.origin === reader.origin,
            pictures: item.place >= epoch.picturesFrom && reader.seesPictures,
            resultBytes,
            canRead: reader.canRead,
            after,
          };
    return messageOf(item, JSON.stringify(view));
  });
}
