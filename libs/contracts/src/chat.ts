import type { Readable } from './attachments.ts';
import type { Time } from './json.ts';
import type { Card, CardRequest } from './cards.ts';
import type { ErrorBody } from './errors.ts';
import type { RunStatus } from './journal.ts';
import type { SuggestedPrompt } from './resources.ts';
import type { Progress } from './tools.ts';

/** How long a reply's stream is silent at most. Longer silence means that the connection is lost. */
export const heartbeatMs = 5000;

export const maxContextBytes = 16 * 1024;

export function replyId(messageId: string): string {
  return `reply-${messageId}`;
}

/** Undoes `replyId`. Gives nothing for an id that Gangway did not make. */
export function promptId(id: unknown): string | undefined {
  return typeof id === 'string' ? /^reply-(.+)$/s.exec(id)?.[1] : undefined;
}

/** `may_have_run`: a call that can change something was sent, and no answer came. */
export type CallEnding = 'done' | 'failed' | 'declined' | 'not_sent' | 'may_have_run';

export interface PlanItem {
  title: string;
  status: 'pending' | 'in_progress' | 'done';
}

/**
 * The `data-*` parts of a chat message. A card's part has the card's id, so a later state replaces
 * an earlier one. Tool calls are `dynamic-tool` parts whose output is a `ToolResult`.
 */
export type ChatDataParts = { [Request in CardRequest as Request['kind']]: Card<Request> } & {
  /** Says which tool a `dynamic-tool` part ran, and how far it is. */
  call: {
    toolCallId: string;
    path: string;
    name: string;
    server?: string;
    /** The name of the account that it acts as, if the user has several there. */
    account?: string;
    state: 'running' | 'waiting' | CallEnding;
    progress?: Progress;
  };
  plan: { items: PlanItem[] };
  /** Something that the person should know, such as a limit that the turn reached. */
  notice: { code: string; message: string };
};

/** The metadata of a message. A user's has only `versions`. */
export interface ChatMetadata {
  agent?: string;
  /** The model's display name. */
  model?: string;
  status?: RunStatus;
  error?: ErrorBody;
  /** The ids of all versions of a user's message, oldest first, if it has several. */
  versions?: string[];
}

export interface ConversationSummary {
  id: string;
  title: string;
  /** The agent of the newest turn. */
  agent: string;
  pinned?: boolean;
  updatedAt: Time;
}

/** `GET /v1/conversations[?cursor=&search=&pinned=]`, newest first. */
export interface ConversationPage {
  conversations: ConversationSummary[];
  nextCursor?: string;
  /** The search has not been through every conversation yet. Asking again takes it further. */
  incomplete?: boolean;
}

/** `GET /v1/conversations/{id}[?cursor=|?newest=true|?version=]`. `Message` is the AI SDK's `UIMessage`. */
export interface Conversation<Message> extends ConversationSummary {
  /** The status of the newest turn in `messages`. */
  status: RunStatus;
  messages: Message[];
  /** Leads to the earlier messages of a conversation that is too long for one reply. */
  nextCursor?: string;
}

/** `GET /v1/agents`: the agents that the caller may chat with. */
export interface AgentList {
  project: { displayName: string };
  agents: {
    name: string;
    displayName: string;
    description?: string;
    model?: string;
    attachments?: Readable;
  }[];
  suggestedPrompts: SuggestedPrompt[];
}
