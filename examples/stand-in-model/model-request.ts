export interface Call {
  id: string;
  name: string;
  arguments: unknown;
}

export type Message =
  | { role: 'user'; text: string; pictures: number }
  | { role: 'assistant'; text: string; calls: Call[]; reasoning: string[] }
  | { role: 'tool'; text: string; pictures: number; callId: string };

/** What every provider's wire format says, in one form. */
export interface Conversation {
  system: string;
  /** The names of the tools on offer. */
  tools: string[];
  messages: Message[];
}

/** A request, in the terms that a rule or a script needs. */
export interface ModelRequest extends Conversation {
  /** The newest user message, without Gangway's notes and summary. */
  prompt: string;
  /** How many times the model has replied since that message. */
  step: number;
  /** The calls that it has made since that message. */
  calls: Call[];
  /** Their names. */
  called: string[];
  /** The tool results since that message, without notes. */
  results: string[];
  /** Every note in the request, oldest first. */
  notes: string[];
  /** What stands for the messages that compaction took out. */
  summary?: string;
  /** Whether the request asks for such a summary. */
  isSummary: boolean;
  /** Whether it asks for a conversation's title. An empty answer leaves the title as it is. */
  isTitle: boolean;
}

export interface ModelReply {
  /** One delta, or several. */
  text?: string | Iterable<string> | AsyncIterable<string>;
  /** Arguments given as a string are sent as they are. */
  calls?: { name: string; arguments?: object | string; id?: string }[];
  finishReason?: 'stop' | 'tool_calls' | 'length' | 'content_filter';
}

const note = /\n*<gangway-note>(.*?)<\/gangway-note>/gs;
const summary = /^<gangway-summary>(.*?)<\/gangway-summary>\s*/s;

const ownWords = ({ text }: Message): string => text.replace(summary, '').replace(note, '');

/** Where results cannot hold pictures or notes, a user message after them does. */
function isPrompt(message: Message, index: number, messages: Message[]): boolean {
  if (message.role !== 'user') return false;
  return messages[index - 1]?.role !== 'tool' || (message.pictures === 0 && !!ownWords(message));
}

export function modelRequest(conversation: Conversation): ModelRequest {
  const { system, tools, messages } = conversation;
  const promptAt = messages.findLastIndex(isPrompt);
  const since = messages.slice(promptAt + 1);
  const replies = since.filter((message) => message.role === 'assistant');
  const calls = replies.flatMap((reply) => reply.calls);
  return {
    ...conversation,
    prompt: promptAt < 0 ? '' : ownWords(messages[promptAt]!),
    step: replies.length,
    calls,
    called: calls.map(({ name }) => name),
    results: since.filter(({ role }) => role === 'tool').map(ownWords),
    notes: messages.flatMap(({ text }) => [...text.matchAll(note)].map((match) => match[1]!)),
    summary: summary.exec(messages[0]?.text ?? '')?.[1],
    isSummary: tools.length === 0 && system.startsWith('Summarise'),
    isTitle: tools.length === 0 && system.startsWith('Give a title'),
  };
}

/** The aliases that `call_tool` can reach: those in the system prompt, a note or a search result. */
export function aliasesOnDemand({ tools, system, notes, results }: ModelRequest): string[] {
  if (!tools.includes('call_tool')) return [];
  return [system, ...notes, ...results].join('\n').match(/[\w-]+__[\w-]+/g) ?? [];
}

/** A call of this tool: by its name if it is offered, else through `call_tool`. */
export function callOf(
  { tools }: ModelRequest,
  name: string,
  input: object = {},
): { name: string; arguments: object } {
  return tools.includes(name)
    ? { name, arguments: input }
    : { name: 'call_tool', arguments: { name, arguments: input } };
}
