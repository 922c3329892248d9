import { succeeded, readReply } from '../harness/http.ts';
import { CookieJar } from '../servers/cookie-jar.ts';
import type { Login } from './connect.ts';

/** A link's page without a browser: the requests that its script makes, with its cookies. */
export class LinkPage {
  readonly jar = new CookieJar();
  private readonly url: URL;

  constructor({ url }: { url: string }) {
    this.url = new URL(url);
  }

  async post(step: 'describe' | 'answer', values = {}) {
    const { origin, pathname, hash } = this.url;
    const reply = this.jar.fetch(`${origin}${pathname}/${step}`, {
      method: 'POST',
      headers: { origin, 'content-type': 'application/json' },
      body: JSON.stringify({ secret: hash.slice(1), ...values }),
    });
    return succeeded(await readReply(reply));
  }

  answer(accepted: boolean) {
    return this.post('answer', { accepted });
  }

  /** Presses Continue and signs in. Gives the callback's URL. */
  async visit(login: Login): Promise<string | URL> {
    return login((await this.answer(true)).url);
  }

  /** The code that the callback shows. */
  async codeAt(callback: string | URL): Promise<string | undefined> {
    return /class="code">(.+?)</.exec(await (await this.jar.fetch(callback)).text())?.[1];
  }

  async signIn(login: Login): Promise<string> {
    return (await this.codeAt(await this.visit(login)))!;
  }
}
