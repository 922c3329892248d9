import type {
  EmbeddedUserList,
  EmbeddedUserQuery,
  EmbeddedUserRef,
  HostApprovalList,
  Link,
  TokenReply,
  TokenRequest,
} from '#contracts';
import { encode } from './encode.ts';
import { requestJson } from './http.ts';
import { UserClient, type UserClientOptions } from './user-client.ts';

export type { Link, UserClient, UserClientOptions };

export interface ServerClientOptions {
  /** The control plane's URL. */
  url: string;
  org: string;
  project: string;
  serviceToken: string;
}

/** For a host's backend. The service token can act as any embedded user: keep it out of browsers. */
export class ServerClient {
  readonly #projectUrl: string;
  readonly #headers: Record<string, string>;

  constructor({ url, org, project, serviceToken }: ServerClientOptions) {
    this.#projectUrl = new URL(encode`/v1/orgs/${org}/projects/${project}`, url).href;
    this.#headers = { authorization: `Bearer ${serviceToken}` };
  }

  /** A short-lived token for one of the host's users. Pass the whole reply to the browser. */
  createToken(request: TokenRequest): Promise<TokenReply> {
    return this.#post('/tokens', request);
  }

  /** A client that acts as this user, with the scope `invoke` unless `scopes` says otherwise. */
  asUser(user: TokenRequest, options: UserClientOptions = {}): UserClient {
    return new UserClient((path, body) => this.#post(path, body), user, options);
  }

  /** One page of the project's embedded users, with what each has connected. */
  listUsers(query: EmbeddedUserQuery = {}): Promise<EmbeddedUserList> {
    return this.#list('/users', query);
  }

  /**
   * One page of the calls that wait for a second person. Decide a `pending` one as an approver, with
   * `asUser(approver).decideApproval`. Any other waits for `asUser(caller).resumeRuns`.
   */
  listApprovals(query: Omit<EmbeddedUserQuery, 'search'> = {}): Promise<HostApprovalList> {
    return this.#list('/approvals', query);
  }

  /** Ends the user's grant for one connector, or for all of them. */
  disconnectUser(
    user: EmbeddedUserRef & { connector?: string },
  ): Promise<{ disconnected: number }> {
    return this.#post('/users/disconnect', user);
  }

  /** Deletes the user's grants, conversations and memory, and ends their tokens. */
  eraseUser(user: EmbeddedUserRef): Promise<{ erased: number }> {
    return this.#post('/users/erase', user);
  }

  /** Erases every user of the customer. */
  eraseCustomer(customerId: string): Promise<{ erased: number }> {
    return this.#post('/customers/erase', { customer_id: customerId });
  }

  #list<Reply>(path: string, query: EmbeddedUserQuery): Promise<Reply> {
    const given = Object.entries(query).filter(([, value]) => value !== undefined);
    const url = `${this.#projectUrl}${path}?${new URLSearchParams(given)}`;
    return requestJson(url, { headers: this.#headers });
  }

  #post<Reply>(path: string, body: object): Promise<Reply> {
    return requestJson(this.#projectUrl + path, { method: 'POST', headers: this.#headers, body });
  }
}
