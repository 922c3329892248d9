import { GangwayError, type JsonObject } from '#contracts';
import { type EgressClient, EgressRefusal, showableUrl } from '#egress';
import { ask, inTime, isTemporary } from './reply.ts';
import { type Challenge, parseChallenge } from './challenge.ts';

/** Fetches the documents of one discovery, and remembers each attempt for the diagnosis. */
export class MetadataSearch {
  readonly #http: EgressClient;
  readonly #attempts: { url: string; status: number; note?: string }[] = [];

  constructor(http: EgressClient) {
    this.#http = http;
  }

  get metOutage(): boolean {
    return this.#attempts.some(({ status }) => isTemporary(status));
  }

  /** Asks for the tool list with no token. Some servers give it, and challenge only on a call. */
  async challenge(url: string, headers: Record<string, string>): Promise<Challenge> {
    const response = await inTime(url, (signal) =>
      this.#http.request(url, {
        method: 'POST',
        headers: {
          ...headers,
          'content-type': 'application/json',
          accept: 'application/json, text/event-stream',
        },
        body: JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'tools/list' }),
        signal,
      }),
    );
    response.discard();
    this.#attempts.push({ url, status: response.status });
    return parseChallenge(response.header('www-authenticate'));
  }

  /**
   * The first document that has `field`. An outage is not taken for absence: the next place to
   * look could name another authorization server, and that would end every grant.
   */
  async first(
    urls: string[],
    field: string,
    headersFor: (url: string) => Record<string, string> = () => ({}),
  ): Promise<JsonObject | undefined> {
    let outage = false;
    for (const url of new Set(urls)) {
      await this.#http.check(url);
      const reply = await ask(this.#http, url, { headers: headersFor(url) }).catch((error) => {
        // The policy allows this URL, so it redirected elsewhere: to a home page, as a rule.
        if (error instanceof EgressRefusal) return { status: 302, ok: false } as const;
        throw error;
      });
      const found = reply.ok && reply.fields[field] != null;
      const note = reply.ok && !found ? 'not metadata' : undefined;
      this.#attempts.push({ url, status: reply.status, note });
      if (found) return reply.fields;
      outage ||= 'temporary' in reply && reply.temporary;
    }
    if (outage) throw new GangwayError('unreachable', `OAuth discovery failed. ${this.#tried()}`);
    return undefined;
  }

  /** Tells a firewall's refusal from a server that has no OAuth. */
  nothingFound(): GangwayError {
    const blocked = this.#attempts.at(-1)?.status === 403;
    const cause = blocked
      ? 'OAuth discovery was blocked, probably by a firewall in front of the provider. Have it allow Gangway, or set'
      : 'The server publishes no OAuth metadata. Check that it uses OAuth, or set';
    return new GangwayError(
      'config_error',
      `${cause} oauth_authorization_endpoint and oauth_token_endpoint. ${this.#tried()}`,
    );
  }

  #tried(): string {
    const lines = this.#attempts.map(
      ({ url, status, note }) =>
        `${showableUrl(new URL(url))} (${status}${note ? `, ${note}` : ''})`,
    );
    return `Tried: ${lines.join(', ')}.`;
  }
}
