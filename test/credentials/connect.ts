import { consentPath } from '#contracts';
import { succeeded } from '../harness/http.ts';
import type { TestUser } from '../harness/user.ts';
import { CookieJar } from '../servers/cookie-jar.ts';

/** The origin of the host page in tests. It is only named, never dialled. */
export const hostOrigin = 'https://host.example';

/** A `gangway.yaml` under which embedded users can connect. */
export const embedding = { 'gangway.yaml': `embed_origins: ["${hostOrigin}"]` };

/** Goes through the provider's pages, and gives its redirect back without following it. */
export type Login = (authorizationUrl: string) => Promise<string | URL>;

export interface PopupOptions {
  /** A member's session cookie, or the dev admin's for a mock user. */
  cookie?: { name: string; value: string };
  /** The opener's origin: the control plane's with a cookie, else `hostOrigin`. */
  origin?: string;
  hostOrigin?: string;
}

/** The consent popup without a browser: the requests that its script makes, with its cookies. */
export class Popup {
  readonly jar = new CookieJar();
  readonly ownOrigin: string;
  readonly consentId: string;
  private readonly presented: object;

  constructor(
    { ticket, popupUrl, consentId }: { ticket: string; popupUrl: string; consentId: string },
    { cookie, ...opener }: PopupOptions = {},
  ) {
    this.ownOrigin = new URL(popupUrl).origin;
    this.consentId = consentId;
    this.presented = { ticket, origin: cookie ? this.ownOrigin : hostOrigin, ...opener };
    if (cookie) this.jar.cookies.set(cookie.name, cookie.value);
  }

  /** Throws the message that the page would show. */
  async press(step: 'describe' | 'continue' | 'cancel'): Promise<Record<string, string>> {
    const response = await this.jar.fetch(`${this.ownOrigin}${consentPath}/${step}`, {
      method: 'POST',
      headers: { origin: this.ownOrigin, 'content-type': 'application/json' },
      body: JSON.stringify(this.presented),
    });
    const body = await response.json();
    if (!response.ok) throw new Error(body.error.message);
    return body;
  }

  /** Presses Continue and signs in. Gives the callback's URL. */
  async visit(login: Login): Promise<string | URL> {
    return login((await this.press('continue')).url!);
  }

  /** Throws the message that the callback's page shows, unless it connected. */
  async return(callbackUrl: string | URL): Promise<void> {
    const response = await this.jar.fetch(callbackUrl);
    const page = await response.text();
    if (!response.ok) throw new Error(/role="alert">(.*)<\/p>/.exec(page)?.[1] ?? page);
  }

  async complete(login: Login): Promise<void> {
    await this.return(await this.visit(login));
  }
}

export async function openPopup(
  user: TestUser,
  slug: string,
  options?: PopupOptions,
): Promise<Popup> {
  return new Popup(succeeded(await user.request('POST', `/v1/connections/${slug}`)), options);
}

/** Connects a user's own account. An embedded user's project needs `embedding`. */
export async function connect(
  user: TestUser,
  slug: string,
  login: Login,
  options?: PopupOptions,
): Promise<void> {
  await (await openPopup(user, slug, options)).complete(login);
}
