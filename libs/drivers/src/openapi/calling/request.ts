import { LRUCache } from 'lru-cache';
import type { JsonObject } from '#contracts';
import type { Endpoint } from '../../common/driver.ts';
import { bodyKey, type ParameterPlan, type RequestPlan } from '../plan/plan.ts';
import { climbs, fitsTemplate, fullyDecoded, placeholder, segmentsOf } from '../plan/templates.ts';
import { writeBody } from './body.ts';
import { badArgument, inlineOf, type Pair, pairsOf, percentEncode, queryOf } from './styles.ts';

export interface HttpRequest {
  url: URL;
  method: string;
  headers: Record<string, string>;
  body?: string | Buffer;
}

/** Frameworks read these as another method, or as another credential. */
const steeringNames = ['_method', 'access_token'];

const bases = new LRUCache<string, { origin: string; path: string; query: string }>({
  max: 1000,
  memoMethod(url) {
    const { origin, pathname, search } = new URL(url);
    return { origin, path: pathname.replace(/\/$/, ''), query: search.slice(1) };
  },
});

function pathPiece(parameter: ParameterPlan, value: unknown): string {
  const { key, name, slashes, onward } = parameter;
  const piece = inlineOf(name, value, parameter, percentEncode);
  const decoded = fullyDecoded(piece);
  if (!/[^\s/\\]/.test(decoded)) throw badArgument(key, 'must not be empty');
  if (climbs(decoded)) throw badArgument(key, 'must not be, or hold, "." or ".." as a segment');
  if (!slashes && /[/\\]/.test(decoded)) throw badArgument(key, 'must not hold a slash');
  if (/%252f/i.test(piece)) throw badArgument(key, 'is encoded for you, so write "/" for "%2F"');
  const next = onward && segmentsOf(decoded)[1];
  if (next && onward.includes(next))
    throw badArgument(key, `would make this a request for another path, by its "/${next}"`);
  if (slashes !== 'kept') return piece;
  const segments = piece.split('%2F');
  if (segments.includes('')) throw badArgument(key, 'must not have a slash at an end, or two');
  return segments.join('/');
}

/** Some servers decode a path and then split it, and others split it first. */
function rivalFor(path: string, rivals: string[]): string | undefined {
  const readings = [
    segmentsOf(fullyDecoded(path)),
    segmentsOf(path).map((segment) => fullyDecoded(segment).toLowerCase()),
  ];
  return rivals.find((rival) => readings.some((segments) => fitsTemplate(segments, rival)));
}

function pathOf(plan: RequestPlan, template: string, given: JsonObject): string {
  const inPath = plan.parameters.filter((parameter) => parameter.in === 'path');
  if (inPath.length === 0) return template;
  const path = template.replace(placeholder, (_all, name: string) => {
    const parameter = inPath.find((one) => one.name === name)!;
    return pathPiece(parameter, given[parameter.key]);
  });
  const rival = plan.rivals && rivalFor(path, plan.rivals);
  if (rival ?? climbs(fullyDecoded(path))) {
    const keys = inPath.map(({ key }) => key).join(' or ');
    throw badArgument(keys, `would make this a request for ${rival ?? 'another path'}`);
  }
  return path;
}

/** An object's members become pairs of their own, which must not pass for another parameter. */
function ownPairs(parameter: ParameterPlan, value: unknown, taken: () => string[]): Pair[] {
  const pairs = pairsOf(parameter.name, value, parameter);
  if (parameter.style === 'deepObject' || pairs.every(([name]) => name === parameter.name)) {
    return pairs;
  }
  const stem = (name: string): string => name.split('[', 1)[0]!.trim().toLowerCase();
  const others = new Set(taken().map(stem));
  const [clash] = pairs.find(([name]) => name !== parameter.name && others.has(stem(name))) ?? [];
  if (clash !== undefined)
    throw badArgument(parameter.key, `must not hold "${clash.slice(0, 80)}"`);
  return pairs;
}

function headerOf(parameter: ParameterPlan, value: unknown): string {
  const text = inlineOf(parameter.name, value, parameter, String);
  if (/(?!\t)\p{Cc}/u.test(text)) throw badArgument(parameter.key, 'must be one line of text');
  return Buffer.from(text).toString('latin1');
}

function checkKeys({ parameters, body }: RequestPlan, given: JsonObject): void {
  const known = body ? [...parameters, { key: bodyKey, required: body.required }] : parameters;
  // A server would pass over a misspelt filter, and so act on more than was meant.
  const unknown = Object.keys(given).find((name) => !known.some(({ key }) => key === name));
  if (unknown !== undefined) {
    const keys = known.map(({ key }) => key).join(', ') || 'none';
    throw badArgument(unknown.slice(0, 80), `is not known. The arguments are: ${keys}`);
  }
  const missing = known.find(
    ({ key, required }) => required && (!Object.hasOwn(given, key) || given[key] == null),
  );
  if (missing) throw badArgument(missing.key, 'is missing');
}

/** The request for one call. It throws `invalid_request` for arguments that cannot be sent safely. */
export function buildRequest(
  plan: RequestPlan,
  given: JsonObject,
  endpoint: Pick<Endpoint, 'url' | 'headers'>,
): HttpRequest {
  checkKeys(plan, given);
  const base = bases.memo(endpoint.url);
  const [template = '', fixedQuery] = plan.path.split('?');
  const query = [base.query, fixedQuery];
  const cookies = [endpoint.headers.cookie];
  const taken = (): string[] => [
    ...steeringNames,
    ...(plan.reserved ?? []),
    ...new URLSearchParams(`${base.query}&${fixedQuery ?? ''}`).keys(),
    ...plan.parameters.filter((other) => other.in === 'query').map(({ name }) => name),
  ];
  const headers: Record<string, string> = {
    accept: plan.accept ? `${plan.accept}, */*;q=0.8` : '*/*',
  };
  for (const parameter of plan.parameters) {
    const { key, name, in: place } = parameter;
    const value = Object.hasOwn(given, key) ? given[key] : undefined;
    if (value == null) continue;
    if (place === 'header') headers[name.toLowerCase()] = headerOf(parameter, value);
    else if (place === 'query') query.push(queryOf(ownPairs(parameter, value, taken)));
    else if (place === 'cookie') {
      // One cookie, whatever the value: an object's members could pass for a session's.
      cookies.push(queryOf(pairsOf(name, value, { ...parameter, explode: false })));
    }
  }
  const body =
    plan.body && given[bodyKey] != null ? writeBody(plan.body, given[bodyKey]) : undefined;
  Object.assign(headers, endpoint.headers);
  if (body) headers['content-type'] = body.mediaType;
  else delete headers['content-type'];
  const cookie = cookies.filter(Boolean).join('; ');
  if (cookie) headers.cookie = cookie;

  // The path begins with a slash, so nothing in it can change the host.
  const path = base.path + pathOf(plan, template, given);
  const search = query.filter(Boolean).join('&');
  const url = new URL(base.origin + path + (search && `?${search}`));
  return { url, method: plan.method, headers, body: body?.content };
}
