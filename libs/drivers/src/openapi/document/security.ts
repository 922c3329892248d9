import type { DescribedOAuth, JsonObject } from '#contracts';
import { type ApiDocument, listOf, objectOf, textsOf, wordOf } from './api-document.ts';
import type { Operation } from './operations.ts';

function schemesOf(document: ApiDocument): [string, JsonObject][] {
  const { securityDefinitions, components } = document.root;
  return Object.entries(objectOf(securityDefinitions ?? objectOf(components).securitySchemes)).map(
    ([name, scheme]) => [name, document.resolveOrEmpty(scheme)],
  );
}

/** The headers, cookies and query parameters that carry an API key. */
export function keyPlacesOf(document: ApiDocument): { in: string; name: string }[] {
  return schemesOf(document).flatMap(([, scheme]) => {
    const [place, name] = [wordOf(scheme.in), wordOf(scheme.name)];
    return scheme.type === 'apiKey' && place && name ? { in: place, name } : [];
  });
}

export function hasSchemes(document: ApiDocument): boolean {
  return schemesOf(document).length > 0;
}

/** Only what these operations need: a scheme lists every scope that there is. */
function scopesOf({ root }: ApiDocument, operations: Operation[], scheme: string): string[] {
  const scopes = operations.flatMap(({ own }) => {
    const ways = listOf(own.security ?? root.security).map(objectOf);
    return textsOf(ways.find((way) => Object.hasOwn(way, scheme))?.[scheme]);
  });
  return [...new Set(scopes)].filter((scope) => /^[!#-[\]-~]{1,256}$/.test(scope)).sort();
}

/** What the document says of getting a token: with a person's consent, and without. */
export function oauthOf(
  document: ApiDocument,
  operations: Operation[],
  url?: string,
): { consent?: DescribedOAuth; machine?: DescribedOAuth } {
  const absolute = (written: unknown): string | undefined =>
    typeof written === 'string' && written ? URL.parse(written, url)?.href : undefined;
  const schemes = schemesOf(document);
  const described = (flow: string, swaggerFlow: string): DescribedOAuth | undefined => {
    const ways = schemes.flatMap(([name, scheme]): DescribedOAuth | [] => {
      const own = scheme.flow === swaggerFlow ? scheme : objectOf(objectOf(scheme.flows)[flow]);
      const way = {
        authorizationEndpoint: absolute(own.authorizationUrl),
        tokenEndpoint: absolute(own.tokenUrl),
        metadataUrl: absolute(scheme.openIdConnectUrl),
      };
      if (!way.tokenEndpoint && !way.metadataUrl) return [];
      return { ...way, scopes: scopesOf(document, operations, name) };
    });
    return ways.find(({ scopes }) => scopes.length > 0) ?? ways[0];
  };
  return {
    consent: described('authorizationCode', 'accessCode'),
    machine: described('clientCredentials', 'application'),
  };
}
