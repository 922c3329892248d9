import { hasCode } from '../http.ts';
import type { RuntimeClient } from '../runtime-client.ts';
import type { GangwayMessage } from './messages.ts';
import { messagesOf, newestExchange } from './transcript.ts';

/** Reads a stored conversation, and only its newest turn while the page has the ones before. */
export class RecordReader {
  /** The newest message at the last whole reading. No turn before it can change. */
  #newest?: string;

  constructor(
    private readonly client: RuntimeClient,
    private readonly id: string,
  ) {}

  async read(shown: GangwayMessage[], signal: AbortSignal): Promise<GangwayMessage[]> {
    const { client, id } = this;
    const { prompt, reply } = newestExchange(shown);
    try {
      if (prompt && prompt.id === this.#newest) {
        const turn = await client.conversation<GangwayMessage>(id, { newest: true, signal });
        if (turn.messages[0]?.id === prompt.id) return messagesOf(turn);
      }
      const whole = messagesOf(await client.conversation<GangwayMessage>(id, { signal }));
      this.#newest = newestExchange(whole).prompt?.id;
      return whole;
    } catch (error) {
      // A conversation is stored with the first message that arrives.
      if (hasCode(error, 'not_found') && !reply?.metadata?.status) return [];
      throw error;
    }
  }
}
