import { looksLikeKey } from '#egress';
import { templateReferences } from '#policy';
import type { Target } from '../targets/target.ts';

const secretAttribute = /token|secret|password|key$/i;

/** Hiding a short value, or a plain word, would garble results that never quoted it. */
function isDistinctive(text: string): boolean {
  return text.length >= 16 || (text.length >= 8 && !/^\p{L}+$/u.test(text));
}

/** What a server may quote of a credential: it needs no scheme, and no cookie's name. */
function withParts(credential: string): string[] {
  const [, scheme, rest = credential] = /^([a-z-]+) +(\S.*)$/i.exec(credential) ?? [];
  const login = scheme?.toLowerCase() === 'basic' ? Buffer.from(rest, 'base64').toString() : '';
  const pairs = [...rest.matchAll(/(?:^|[;, ])[\w.-]+="?([^\s;,"=][^\s;,"]*)/g)];
  return [
    isDistinctive(rest) ? rest : credential,
    ...login.split(':'),
    ...pairs.map((pair) => pair[1]!),
  ];
}

/**
 * What is secret in a connector's requests, so that it can be hidden where the server quotes it.
 * Other header values, such as a user's address, may rightly be in a result.
 */
export function sentSecrets(
  { project, connector }: Target,
  url: string,
  headers: Record<string, string>,
): string[] {
  const { spec } = connector;
  const sealed = project.sealedOf(connector);
  const variablesIn = (template = ''): string[] =>
    templateReferences(template).flatMap(([root, name = '']) =>
      root === 'env' && Object.hasOwn(project.variables, name) ? project.variables[name]! : [],
    );
  const readsSecretAttribute = (template: string): boolean =>
    templateReferences(template).some(
      (path) => path[0] === 'user' && secretAttribute.test(path.at(-1)!),
    );

  const credentialHeaders = [
    'authorization',
    spec.tokenHeader ?? 'authorization',
    ...Object.keys(spec.headers).filter((name) => readsSecretAttribute(spec.headers[name]!)),
  ];
  const credentials = [
    ...credentialHeaders.map((name) =>
      Buffer.from(headers[name.toLowerCase()] ?? '', 'latin1').toString(),
    ),
    ...[spec.token, ...Object.values(spec.headers)].flatMap(variablesIn),
    // The client's own credentials go to the token endpoint alone, and a private key nowhere.
    ...Object.entries(sealed).flatMap(([field, value]) => (/oauth_|tls_/.test(field) ? [] : value)),
  ];

  // A variable often holds the whole address, whose host is in every link that the server gives.
  const { pathname, searchParams } = new URL(url);
  const inUrl = variablesIn(spec.url);
  const keys = [...pathname.split('/'), ...searchParams.values()].filter(
    (part) =>
      inUrl.includes(part) ||
      (looksLikeKey(part) &&
        inUrl.some((value) => [part, encodeURIComponent(part)].some((as) => value.includes(as)))),
  );
  const parts = credentials.flatMap((credential) => withParts(credential.trim()));
  return [...new Set([...parts, ...keys])].filter(isDistinctive);
}
