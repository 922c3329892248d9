/** Enough of a browser for one site: it keeps cookies, and follows no redirect by itself. */
export class CookieJar {
  readonly cookies = new Map<string, string>();

  async fetch(url: string | URL, init: RequestInit = {}): Promise<Response> {
    const headers = new Headers(init.headers);
    const pairs = [...this.cookies].map(([name, value]) => `${name}=${value}`);
    if (pairs.length > 0) headers.set('cookie', pairs.join('; '));
    const response = await fetch(url, { ...init, headers, redirect: 'manual' });
    for (const cookie of response.headers.getSetCookie()) {
      const [, name, value] = /^([^=]+)=([^;]*)/.exec(cookie)!;
      if (value) this.cookies.set(name!, value);
      else this.cookies.delete(name!);
    }
    return response;
  }
}

/**
 * Walks an `oidc-provider` authorization, posting `form` to its sign-in page. Returns the redirect
 * that leaves the provider, without following it.
 */
export async function authorize(start: string | URL, form: Record<string, string>): Promise<URL> {
  const jar = new CookieJar();
  let url = new URL(start);
  const { origin } = url;
  for (let hops = 0; hops < 10; hops++) {
    const atPage = url.pathname.startsWith('/interaction/');
    const init = atPage ? { method: 'POST', body: new URLSearchParams(form) } : {};
    const response = await jar.fetch(url, init);
    const page = (await response.text()).replace(/<style>.*<\/style>/s, '');
    const location = response.headers.get('location');
    if (!location) throw new Error(`${url.pathname} answered ${response.status}: ${page}`);
    url = new URL(location, url);
    if (url.origin !== origin) return url;
  }
  throw new Error('The authorization server keeps redirecting.');
}
