import { hostOf, localClientHost } from '#contracts';
import { OAuthError } from './protocol.ts';

/** Those that a browser runs, reads or fetches itself. Any other scheme leads to an app. */
const browserSchemes =
  /^(about|blob|chrome|chrome-untrusted|content|data|devtools|file|filesystem|ftp|intent|jar|javascript|vbscript|view-source|wss?):$/;

/** Those that hand on to a site or a person, while the consent page would name a program. */
const relaySchemes =
  /^(.+-https?|web\+.+|brave|feed|firefox.*|googlechromes?|mailto|microsoft-edge|sms):$/;

/** Each address is judged by itself, since desktop clients seldom say that they are native. */
export function isRedirectable(address: string): boolean {
  const url = address.length <= 500 && !/[#\s\p{C}]/u.test(address) && URL.parse(address);
  if (!url || url.username || url.password) return false;
  if (browserSchemes.test(url.protocol) || relaySchemes.test(url.protocol)) return false;
  return url.protocol !== 'http:' || hostOf(url) === localClientHost;
}

/** A program takes whichever loopback port is free (RFC 8252, section 7.3). */
function comparable(address: string): string {
  const url = new URL(address);
  if (hostOf(url) === localClientHost) url.port = '';
  return url.href;
}

/** Where a client's answer goes. Nothing, not even an error, goes to an address that it lacks. */
export function redirectFor(registered: string[], asked: string | undefined): URL {
  const address = asked ?? (registered.length === 1 ? registered[0]! : '');
  if (!isRedirectable(address) || !registered.map(comparable).includes(comparable(address))) {
    throw new OAuthError(
      'invalid_request',
      'The redirect_uri is not one that this client has registered. Remove the server from the client, and add it again.',
    );
  }
  return new URL(address);
}

/** The client's own query stays as it is. */
export function withAnswer(redirect: URL, answer: Record<string, string | undefined>): string {
  const given = Object.entries(answer).filter((entry): entry is [string, string] => !!entry[1]);
  const url = new URL(redirect);
  url.search = [url.search, new URLSearchParams(given).toString()].filter(Boolean).join('&');
  return url.href;
}
