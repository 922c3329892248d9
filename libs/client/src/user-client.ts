import {
  type AccountSummary,
  GangwayError,
  type JsonObject,
  type Link,
  type LinkConfirmed,
  type LinkTerms,
  type ServerSummary,
  type TokenRequest,
  type ToolResult,
} from '#contracts';
import { type AiTool, aiToolsOf, type AiToolsOptions } from './ai-tools.ts';
import { encode } from './encode.ts';
import { hasCode, isPassing } from './http.ts';
import { type InvokeOptions, RuntimeClient } from './runtime-client.ts';
import { within } from './silence.ts';

export interface UserClientOptions {
  /**
   * Gets a link to the user, and to nobody else. With this, a call that needs a connection or an
   * approval waits for the user, and is then sent again.
   */
  onLink?(link: Link): unknown;
  /** Your signed-in page, where links end. Without it, connecting ends with a code. */
  returnUrl?: string;
}

/** Sends a request to one of the project's endpoints for hosts. */
type HostPost = <Reply>(path: string, body: object) => Promise<Reply>;

/** An account before a link was sent for it. It is empty if there was none. */
type Earlier = Partial<AccountSummary>;

const longestPollMs = 2000;

/** The runtime's API for one of a host's users, on the host's backend. It can make links for them. */
export class UserClient extends RuntimeClient {
  readonly #post: HostPost;
  readonly #user: TokenRequest;
  readonly #options: UserClientOptions;

  constructor(post: HostPost, user: TokenRequest, options: UserClientOptions) {
    super({ getToken: () => post('/tokens', { scopes: ['invoke'], ...user }) });
    this.#post = post;
    this.#user = user;
    this.#options = options;
  }

  /** A single-use link at which this user connects or approves. Never show it to a model. */
  createLink(terms: LinkTerms): Promise<Link> {
    const { external_user_id, customer_id, attributes } = this.#user;
    const return_url = this.#options.returnUrl;
    return this.#post('/links', {
      return_url,
      ...terms,
      external_user_id,
      customer_id,
      attributes,
    });
  }

  /** Says that this user has brought the code. It fails, and drops the grant, if the link was another's. */
  confirmLink(code: string): Promise<LinkConfirmed> {
    const { external_user_id, customer_id } = this.#user;
    return this.#post('/links/confirm', { external_user_id, customer_id, code });
  }

  /** Resolves once the link has connected or approved, and rejects on any other outcome. */
  waitFor(link: Link, { signal }: { signal?: AbortSignal } = {}): Promise<void> {
    return poll(link.expires_at, signal, () =>
      link.kind === 'connect'
        ? this.#isConnected(link)
        : this.#isApproved(link.card_id, link.expires_at),
    );
  }

  /** Only a call that was refused before it ran is sent again, and once for each answer. */
  override async invoke(
    path: string,
    args: JsonObject = {},
    options: InvokeOptions = {},
  ): Promise<ToolResult> {
    const met = new Set<string>();
    for (;;) {
      try {
        return await super.invoke(path, args, options);
      } catch (error) {
        const asks =
          hasCode(error, 'authorization_required') || hasCode(error, 'approval_required');
        if (!asks || !this.#canAsk) throw error;
        const { cardId, connector, accountId } = error.details;
        const need = JSON.stringify([cardId, connector, accountId]);
        if (met.has(need)) throw error;
        met.add(need);
        if (cardId) await this.#askToApprove(cardId, error, options.signal);
        else await this.#askToConnect(connector!, options.signal, accountId);
      }
    }
  }

  /** The user's tools, for `tools` in the AI SDK's `generateText`, `streamText` or agents. */
  aiTools(options: AiToolsOptions = {}): Promise<Record<string, AiTool>> {
    const connect = this.#canAsk ? this.#askToConnect.bind(this) : undefined;
    return aiToolsOf(this, connect, options);
  }

  /** An anonymous user is nobody that a link could be for. */
  get #canAsk(): boolean {
    return Boolean(this.#options.onLink && this.#user.external_user_id);
  }

  async #askToConnect(connector: string, signal?: AbortSignal, accountId?: string): Promise<void> {
    const earlier: Earlier = accountOf(await this.connection(connector), accountId) ?? {};
    const link = (await this.#send({ connector, account: earlier.id }, signal)) as Link & {
      kind: 'connect';
    };
    await poll(link.expires_at, signal, () => this.#isConnected(link, earlier));
  }

  async #askToApprove(cardId: string, refusal: Error, signal?: AbortSignal): Promise<void> {
    const card = await this.card(cardId);
    // Approvers may take days, and their request must outlast this call.
    if (card.kind !== 'approval' || card.approvers) throw refusal;
    try {
      const link =
        card.state === 'pending' ? await this.#send({ card_id: cardId }, signal) : undefined;
      const until = link?.expires_at ?? card.expiresAt;
      await poll(until, signal, () => this.#isApproved(cardId, until));
    } catch (error) {
      // Otherwise a late yes, or this no, would be the answer to the next such call.
      await this.request(encode`/v1/cards/${cardId}`, { method: 'DELETE' }).catch(() => undefined);
      throw error;
    }
  }

  async #send(terms: LinkTerms, signal?: AbortSignal): Promise<Link> {
    const link = await this.createLink(terms);
    try {
      await within(Promise.resolve(this.#options.onLink!(link)), { signal });
      return link;
    } catch (cause) {
      signal?.throwIfAborted();
      if (cause instanceof GangwayError) throw cause;
      // Its message may quote the link, and an agent shows errors to its model.
      throw new GangwayError('config_error', 'The user could not be asked: onLink failed.', {
        cause,
      });
    }
  }

  /** A grant other than the `earlier` one counts too, as calls made at once each send a link. */
  async #isConnected(link: Link & { kind: 'connect' }, earlier?: Earlier): Promise<boolean> {
    const server = await this.connection(link.connector, link.consent_id);
    const { consent, displayName } = server;
    const now = earlier && accountOf(server, earlier.id);
    if (consent?.state === 'connected') return true;
    if (now && now.connectedAt !== earlier.connectedAt) return true;
    if (consent?.state === 'pending') return false;
    const message = `${displayName} was not connected. ${consent?.message}`;
    throw new GangwayError('authorization_required', message, { connector: link.connector });
  }

  async #isApproved(cardId: string, until: string): Promise<boolean> {
    const { state } = await this.card(cardId);
    if (state === 'accepted') return true;
    if (state === 'pending' && !isPast(until)) return false;
    const why = state === 'pending' || state === 'expired' ? 'not answered in time' : state;
    throw new GangwayError(
      'forbidden',
      `The request for approval was ${why}, so the call did not run.`,
    );
  }
}

/** With no id, the default. */
function accountOf({ accounts }: ServerSummary, id?: string): AccountSummary | undefined {
  return accounts?.find((account) => (id ? account.id === id : account.default));
}

function isPast(time: string): boolean {
  return Date.now() > Date.parse(time);
}

/** An outage is waited out, but not past `until`. */
async function poll(
  until: string,
  signal: AbortSignal | undefined,
  isDone: () => Promise<boolean>,
): Promise<void> {
  for (let ms = 100; ; ms = Math.min(ms * 1.5, longestPollMs)) {
    try {
      if (await within(isDone(), { signal })) return;
    } catch (error) {
      if (signal?.aborted || !isPassing(error) || isPast(until)) throw error;
    }
    await within(new Promise((resolve) => setTimeout(resolve, ms)), { signal });
  }
}
