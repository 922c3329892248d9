import type {
  AccountChange,
  AccountSummary,
  AgentList,
  Allowance,
  Approval,
  ApprovalAnswer,
  ApprovalList,
  Card,
  CardAnswer,
  ConnectionList,
  ConnectionStatus,
  Conversation,
  ConversationPage,
  ConversationSummary,
  Disconnection,
  JsonObject,
  Memory,
  ServerSummary,
  TokenReply,
  ToolList,
  ToolResult,
} from '#contracts';
import { accountNamed, attachmentPath, GangwayError } from '#contracts';
import { consentInPopup, type ConsentSteps } from './consent-popup.ts';
import { encode } from './encode.ts';
import { hasCode, type HttpOptions, replyJson, request } from './http.ts';
import { lostAfterMs, within } from './silence.ts';
import { TokenCache, type TokenSource } from './token-cache.ts';

export interface InvokeOptions {
  /** The name or id of the account to act as. Without it, the user's default. */
  account?: string;
  /** A retry with the same key gives the first call's result, and never runs the tool twice. */
  idempotencyKey?: string;
  signal?: AbortSignal;
}

export interface ConnectionChange {
  slug: string;
  /** Whether the change was a new grant. */
  connected: boolean;
}

export interface ConnectOptions extends Pick<ConsentSteps, 'signal' | 'onWindowGone'> {
  /** The name or id of the account to connect again. It is needed if the user has several. */
  account?: string;
  /** Connects one more account, beside those that the user has. */
  add?: boolean;
}

function connectionPath(slug: string, account?: string): string {
  if (account === '')
    throw new GangwayError('invalid_request', "An account's name cannot be empty.");
  return (
    encode`/v1/connections/${slug}` + (account === undefined ? '' : encode`/accounts/${account}`)
  );
}

/** The query of an address, with the values that are set. */
function queryOf(values: Record<string, string | boolean | undefined>): string {
  const pairs = Object.entries(values).flatMap(([name, value]) =>
    value ? encode`${name}=${String(value)}` : [],
  );
  return pairs.length > 0 ? `?${pairs.join('&')}` : '';
}

export type ConversationFilter = { search?: string; pinned?: true };

export interface ConversationOptions {
  /** A message's id, for the branch that holds it. */
  version?: string;
  cursor?: string;
  /** Reads the newest turn alone. */
  newest?: boolean;
  signal?: AbortSignal;
}

/** For requests that the server answers at once, and that are safe to make again. */
const watched = { silenceMs: lostAfterMs };

export interface RuntimeClientOptions {
  getToken: TokenSource;
  /** Set by Gangway's own frame: the origin of the page around it. */
  hostOrigin?: string;
}

/** The runtime's API for one user. It asks `getToken` for a new token whenever it needs one. */
export class RuntimeClient {
  readonly #tokens: TokenCache;
  readonly #hostOrigin?: string;
  readonly #connectionListeners = new Set<(change: ConnectionChange) => void>();
  readonly #userListeners = new Set<() => void>();
  #userChanges = 0;

  constructor(options: RuntimeClientOptions) {
    this.#hostOrigin = options.hostOrigin;
    this.#tokens = new TokenCache(options.getToken, () => {
      if (this.#userListeners.size > 0) this.#userChanges++;
      for (const listener of this.#userListeners) listener();
    });
  }

  /** Any endpoint. A refused token means that nothing ran, so only that request is sent again. */
  async request(path: string, options: HttpOptions = {}): Promise<Response> {
    const userChanges = this.#userChanges;
    const send = ({ runtime_url, access_token }: TokenReply): Promise<Response> => {
      if (userChanges !== this.#userChanges) {
        throw new GangwayError('conflict', 'Another user has signed in, so this was not sent.');
      }
      return request(runtime_url + path, {
        ...options,
        headers: { ...options.headers, authorization: `Bearer ${access_token}` },
      });
    };
    const getToken = (): Promise<TokenReply> => within(this.#tokens.get(), options);
    const token = await getToken();
    try {
      return await send(token);
    } catch (error) {
      if (!hasCode(error, 'unauthenticated')) throw error;
      this.#tokens.refused(token);
      return send(await getToken());
    }
  }

  agents(): Promise<AgentList> {
    return this.#json('/v1/agents');
  }

  tools(agent?: string): Promise<ToolList> {
    return this.#json(agent ? encode`/v1/tools?agent=${agent}` : '/v1/tools');
  }

  invoke(
    path: string,
    args: JsonObject = {},
    { account, idempotencyKey, signal }: InvokeOptions = {},
  ): Promise<ToolResult> {
    return this.#json('/v1/invoke', {
      method: 'POST',
      headers: idempotencyKey ? { 'idempotency-key': idempotencyKey } : {},
      body: { path, arguments: args, account },
      unrepeatable: !idempotencyKey,
      signal,
    });
  }

  conversations(cursor?: string, only: ConversationFilter = {}): Promise<ConversationPage> {
    return this.#json(`/v1/conversations${queryOf({ cursor, ...only })}`);
  }

  /** Its newest messages, or with a reply's `nextCursor` those before that reply's. */
  conversation<Message>(
    id: string,
    page: string | ConversationOptions = {},
  ): Promise<Conversation<Message>> {
    const { signal, ...which } = typeof page === 'string' ? { cursor: page } : page;
    return this.#json(encode`/v1/conversations/${id}` + queryOf(which), { ...watched, signal });
  }

  renameConversation(id: string, title: string): Promise<ConversationSummary> {
    return this.#json(encode`/v1/conversations/${id}`, { method: 'PATCH', body: { title } });
  }

  pinConversation(id: string, pinned: boolean): Promise<ConversationSummary> {
    return this.#json(encode`/v1/conversations/${id}`, { method: 'PATCH', body: { pinned } });
  }

  /** Has the model give a short title. Call it after the first answer. */
  titleConversation(id: string): Promise<ConversationSummary> {
    return this.#json(encode`/v1/conversations/${id}/title`, { method: 'POST' });
  }

  async deleteConversation(id: string): Promise<void> {
    await this.request(encode`/v1/conversations/${id}`, { method: 'DELETE' });
  }

  /** Stops the open turn, or with `messageId` only the turn of that message. */
  async stopTurn(conversationId: string, messageId?: string): Promise<void> {
    const query = messageId ? encode`?messageId=${messageId}` : '';
    const path = encode`/v1/conversations/${conversationId}/stop` + query;
    await this.request(path, { ...watched, method: 'POST' });
  }

  /** The bytes of a stored message's `file` part, by its `url`. They have no type, and so cannot run. */
  async attachment(url: string): Promise<Blob> {
    const id = url.slice(attachmentPath.length);
    return (await this.request(attachmentPath + encodeURIComponent(id), watched)).blob();
  }

  card(id: string): Promise<Card> {
    return this.#json(encode`/v1/cards/${id}`, watched);
  }

  answerCard(id: string, answer: CardAnswer): Promise<Card> {
    return this.#json(encode`/v1/cards/${id}`, { ...watched, method: 'POST', body: answer });
  }

  async connections(): Promise<ServerSummary[]> {
    return (await this.#json<ConnectionList>('/v1/connections')).connections;
  }

  connection(slug: string, consentId?: string): Promise<ConnectionStatus> {
    return this.#json(
      encode`/v1/connections/${slug}` + (consentId ? encode`?consent=${consentId}` : ''),
    );
  }

  /**
   * Connects the user's own account in a popup, in place of any earlier one unless it is to `add`.
   * Call it straight from a click. Gives the account's id.
   */
  async connect(slug: string, { account, add, ...options }: ConnectOptions = {}): Promise<string> {
    const meant = ({ accounts = [] }: ServerSummary): AccountSummary | undefined =>
      add ? undefined : account === undefined ? accounts[0] : accountNamed(accounts, account);
    let earlier: string | undefined;
    let accountId: string | undefined;
    await consentInPopup({
      ...options,
      hostOrigin: this.#hostOrigin,
      getTicket: async () => {
        earlier = meant(await this.connection(slug))?.connectedAt;
        const path = add ? `${connectionPath(slug)}/accounts` : connectionPath(slug, account);
        return this.#json(path, { method: 'POST' });
      },
      getStatus: async (consentId) => {
        // A new grant counts whichever window made it: the user may finish in one opened before.
        const server = await this.connection(slug, consentId);
        const now = meant(server);
        accountId = server.consent?.accountId ?? now?.id;
        return now && now.connectedAt !== earlier ? { state: 'connected' } : server.consent;
      },
    });
    this.#connectionsChanged({ slug, connected: true });
    return accountId!;
  }

  /** Names an account, or makes it the default. `account` is its id or its present name. */
  async changeAccount(
    slug: string,
    account: string,
    change: AccountChange,
  ): Promise<ServerSummary> {
    const reply = await this.#json<ServerSummary>(connectionPath(slug, account), {
      method: 'PATCH',
      body: change,
    });
    this.#connectionsChanged({ slug, connected: false });
    return reply;
  }

  /** Disconnects one account, or without one, all that the user has there. */
  async disconnect(slug: string, account?: string): Promise<Disconnection> {
    const reply = await this.#json<Disconnection>(connectionPath(slug, account), {
      method: 'DELETE',
    });
    this.#connectionsChanged({ slug, connected: false });
    return reply;
  }

  /** Calls `listener` after each change of connections that is made with this client. */
  onConnectionsChanged(listener: (change: ConnectionChange) => void): () => void {
    this.#connectionListeners.add(listener);
    return () => this.#connectionListeners.delete(listener);
  }

  /**
   * Calls `listener` when a new token is another user's, so that it can drop what it shows. While
   * there is a listener, a request made for the user before is refused, and not sent as the new one.
   */
  onUserChanged(listener: () => void): () => void {
    this.#userListeners.add(listener);
    return () => this.#userListeners.delete(listener);
  }

  #connectionsChanged(change: ConnectionChange): void {
    for (const listener of this.#connectionListeners) listener(change);
  }

  /** Other people's calls that wait for this user's decision. */
  approvals({
    cursor,
    limit = 20,
  }: { cursor?: string; limit?: number } = {}): Promise<ApprovalList> {
    return this.#json(`/v1/approvals${queryOf({ cursor, limit: String(limit) })}`);
  }

  decideApproval(id: string, answer: ApprovalAnswer): Promise<Approval> {
    return this.#json(encode`/v1/approvals/${id}`, { method: 'POST', body: answer });
  }

  /** Lets an embedded user's turns and flow runs go on, whose approvers have decided. */
  resumeRuns(): Promise<{ resumed: number }> {
    return this.#json('/v1/runs/resume', { method: 'POST' });
  }

  /** The approvals that the user has given to last. */
  async allowances(): Promise<Allowance[]> {
    return (await this.#json<{ allowances: Allowance[] }>('/v1/allowances')).allowances;
  }

  async withdrawAllowance(id: string): Promise<void> {
    await this.request(encode`/v1/allowances/${id}`, { method: 'DELETE' });
  }

  async memories(): Promise<Memory[]> {
    return (await this.#json<{ memories: Memory[] }>('/v1/memories')).memories;
  }

  async deleteMemory(id: string): Promise<void> {
    await this.request(encode`/v1/memories/${id}`, { method: 'DELETE' });
  }

  async #json<Reply>(path: string, options?: HttpOptions): Promise<Reply> {
    return replyJson(await this.request(path, options));
  }
}
