import { Chat } from '@ai-sdk/react';
import { DefaultChatTransport, type FileUIPart } from 'ai';
import { bearer, type TestUser } from '../harness/index.ts';

/** A `TypeError` is that of `fetch`, as when the runtime dies before it has sent any header. */
function errorBody({ name, message }: Error) {
  return name === 'TypeError' ? { error: { message } } : JSON.parse(message);
}

/** A conversation, driven by the class that `useChat` itself is built on. */
export class TestChat {
  // eslint-disable-next-line @typescript-eslint/no-explicit-any
  readonly chat: Chat<any>;
  /** Where the next request goes. */
  runtime: { url: string };
  user: TestUser;

  constructor(user: TestUser, { id, agent }: { id?: string; agent?: string } = {}) {
    this.user = user;
    this.runtime = { url: user.runtimeUrl };
    const transport = new DefaultChatTransport({
      api: '/v1/chat',
      body: { agent },
      headers: () => bearer(this.user.token),
      fetch: (path, init) => fetch(this.runtime.url + path, init),
    });
    this.chat = new Chat({ id, transport });
  }

  get path(): string {
    return `/v1/conversations/${this.chat.id}`;
  }

  /** The newest assistant message, or the HTTP error that stood in its place. */
  get reply() {
    const message = this.chat.lastMessage?.role === 'assistant' ? this.chat.lastMessage : undefined;
    const parts = message?.parts ?? [];
    const ofType = (type: string) => parts.filter((part) => part.type === type);
    return {
      ...message?.metadata,
      ...(!message && this.chat.error && errorBody(this.chat.error)),
      text: ofType('text')
        .map((part) => part.text)
        .join(''),
      calls: ofType('dynamic-tool'),
      data: (name: string) => ofType(`data-${name}`).map((part) => part.data),
    };
  }

  async say(text: string, files?: FileUIPart[]) {
    await this.chat.sendMessage({ text, files });
    return this.reply;
  }

  /** Posts the newest user message again. */
  async resume() {
    await this.chat.regenerate();
    return this.reply;
  }

  async edit(messageId: string, text: string) {
    await this.chat.sendMessage({ text, messageId });
    return this.reply;
  }

  /** Asks for a new answer in the place of this one, or of the newest. */
  async answerAgain(replaces = this.chat.lastMessage.id) {
    await this.chat.regenerate({ body: { replaces } });
    return this.reply;
  }

  async rejoin() {
    await this.chat.resumeStream();
    return this.reply;
  }

  async answer(card: { id: string }, action: string, content?: object) {
    const path = `/v1/cards/${card.id}`;
    return this.user.request('POST', path, { action, content }, { runtime: this.runtime });
  }

  stop() {
    return this.user.request('POST', `${this.path}/stop`, undefined, { runtime: this.runtime });
  }

  async stored() {
    return (await this.user.request('GET', this.path)).body;
  }
}

/** The titles of the conversations that a search finds, once it has been through them all. */
export async function found(user: TestUser, words: string): Promise<string[]> {
  const { body } = await user.request(
    'GET',
    `/v1/conversations?search=${encodeURIComponent(words)}`,
  );
  return body.incomplete ? found(user, words) : body.conversations.map(({ title }) => title);
}
