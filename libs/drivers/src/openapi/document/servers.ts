import type { JsonObject } from '#contracts';
import { placeholder } from '../plan/templates.ts';
import { type ApiDocument, listOf, objectOf, textsOf, Unusable, wordOf } from './api-document.ts';
import type { Operation } from './operations.ts';

/** An absolute address with no query and no final slash, if the text makes one. */
function baseOf(written: string, location?: string): string | undefined {
  const url = URL.parse(written, location);
  if (!url || !/^https?:$/.test(url.protocol)) return undefined;
  return url.origin + url.pathname.replace(/\/$/, '');
}

function addressesIn(servers: unknown, location?: string): string[] {
  return listOf(servers).flatMap((server) => {
    const { url, variables } = objectOf(server);
    const filled = wordOf(url, 2000)?.replace(
      placeholder,
      (all, name: string) => wordOf(objectOf(objectOf(variables)[name]).default) ?? all,
    );
    return (filled && baseOf(filled, location)) ?? [];
  });
}

function swaggerServers({ host, basePath, schemes }: JsonObject): JsonObject[] {
  const named = textsOf(schemes);
  const scheme = named.includes('http') && !named.includes('https') ? 'http' : 'https';
  const origin = wordOf(host) ? `${scheme}://${wordOf(host)}` : '';
  return [{ url: origin + (wordOf(basePath) ?? '/') }];
}

/** Where the document says that its API is. That is only ever a suggestion to an admin. */
export function serversOf({ root, isSwagger, location }: ApiDocument, fallback?: string): string[] {
  const servers = isSwagger ? swaggerServers(root) : listOf(root.servers);
  return addressesIn(servers.length > 0 ? servers : [{ url: '/' }], location ?? fallback);
}

/** What an operation with servers of its own adds to the connector's URL. It never leaves that. */
export function prefixOf(document: ApiDocument, { own, shared }: Operation, url?: string): string {
  const servers = listOf(own.servers).length > 0 ? own.servers : shared.servers;
  const addresses = addressesIn(servers, document.location ?? url);
  if (addresses.length === 0) return '';
  for (const base of [baseOf(url ?? '') ?? [], serversOf(document, url)].flat()) {
    const below = addresses.find((address) => `${address}/`.startsWith(`${base}/`));
    if (below) return below.slice(base.length);
  }
  throw new Unusable(
    `It is served at ${addresses[0]}, and the credential goes only to this connector's url. Add a connector with that url for it.`,
  );
}
