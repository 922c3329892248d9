import type { Approval, ApprovalAnswer, ApprovalList, HostApprovalList } from '../approvals.ts';
import type { Allowance, Card, CardAnswer } from '../cards.ts';
import type { AgentList, Conversation, ConversationPage, ConversationSummary } from '../chat.ts';
import type { AccountChange, ConsentTicket, Disconnection } from '../connections.ts';
import type { EmbeddedUserList, EmbeddedUserRef } from '../embedded-users.ts';
import type { ErrorBody } from '../errors.ts';
import type { Integer, JsonObject } from '../json.ts';
import type { Link, LinkConfirmation, LinkConfirmed, LinkRequest } from '../links.ts';
import type {
  ConnectionList,
  ConnectionStatus,
  FlowRun,
  FunctionResult,
  InvokeRequest,
  Memory,
  ModelProbe,
  ToolList,
} from '../runtime-api.ts';
import type { TokenReply, TokenRequest } from '../tokens.ts';

/** The AI SDK's `UIMessage`. */
interface Message {
  id: string;
  role: string;
  parts: { type: string }[];
}

/**
 * What the REST endpoints take and give, by its name in the OpenAPI document. `npm run generate`
 * makes the document's schemas from these types and their comments.
 */
export interface Bodies {
  AccountChange: AccountChange;
  AgentList: AgentList;
  AllowanceList: { allowances: Allowance[] };
  Approval: Approval;
  ApprovalAnswer: ApprovalAnswer;
  ApprovalList: ApprovalList;
  Card: Card;
  CardAnswer: CardAnswer;
  ChatRequest: {
    /** The conversation. */
    id: string;
    /** Only the newest user message counts. */
    messages: (Omit<Message, 'id'> & { id?: string })[];
    agent?: string;
    /** What the page shows, for the model. Up to 16 KiB. */
    context?: JsonObject;
    /** The id of the newest user message, to edit a stored message of that id. */
    messageId?: string;
    /** The id of an answer, to ask for a new one in its place. */
    replaces?: string;
  };
  Connection: ConnectionStatus;
  ConnectionList: ConnectionList;
  ConsentTicket: ConsentTicket;
  Continuation: { previous_token: string };
  Conversation: Conversation<Message>;
  ConversationPage: ConversationPage;
  ConversationSummary: ConversationSummary;
  CustomerRef: { customer_id: string };
  Disconnected: { disconnected: Integer };
  Disconnection: Disconnection;
  Erased: { erased: Integer };
  Error: { error: ErrorBody };
  FlowRun: FlowRun;
  FlowRunRequest: { input?: JsonObject };
  HostApprovalList: HostApprovalList;
  InvokeRequest: InvokeRequest;
  Link: Link;
  LinkConfirmation: LinkConfirmation;
  LinkConfirmed: LinkConfirmed;
  LinkRequest: LinkRequest;
  MemoryList: { memories: Memory[] };
  ModelProbe: ModelProbe;
  Rename: { title?: string; pinned?: boolean };
  Resumed: { resumed: Integer };
  Token: TokenReply;
  TokenRequest: TokenRequest;
  ToolList: ToolList;
  ToolResult: FunctionResult;
  UserDisconnection: EmbeddedUserRef & { connector?: string };
  UserList: EmbeddedUserList;
  UserRef: EmbeddedUserRef;
}
