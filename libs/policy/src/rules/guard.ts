// Results come from outside and can steer a model. So once it has read one, the guard holds each
// call by which it could change something, or carry what it knows to another server.
import {
  type AccessRule,
  type Decision,
  type PolicyTool,
  type Resource,
  resourceKey,
  type ResourceKey,
} from '#contracts';
import type { PolicyAbility } from './ability.ts';
import { resourcesOn, type Route } from './routes.ts';
import { guardOf } from './subjects.ts';

/** What a resource's `trust` and `after_untrusted` say, which is the same for every user. */
export function guardRules(resource: Resource): AccessRule[] {
  const { spec } = resource;
  const action = [
    'trust' in spec && spec.trust?.content && 'content',
    'trust' in spec && spec.trust?.destination && 'destination',
    'security' in spec && spec.security?.afterUntrusted,
  ].filter((stated) => typeof stated === 'string');
  if (action.length === 0) return [];
  return [{ action, subject: guardOf(resourceKey(resource)), source: 'guard', reason: '' }];
}

/** Nothing if the guard lets the call pass. Otherwise its decision, and the sources that it is for. */
export function guard(
  ability: PolicyAbility,
  route: Route,
  { resource, readOnly, openWorld }: PolicyTool,
): (Decision & { sources: string[] }) | undefined {
  // A function can do nothing but through the calls inside it, which are judged one by one.
  if (!route.sources?.length || resource?.startsWith('function/')) return undefined;
  const says = (key: ResourceKey, action: string): boolean =>
    ability.ruleFor(action, { subject: guardOf(key) }) !== undefined;
  if (readOnly && (!resource || says(resource, 'destination'))) return undefined;

  const sources = route.sources.filter((slug) => {
    const source: ResourceKey = `connector/${slug}`;
    const staysHome = readOnly && !openWorld && source === resource;
    return !staysHome && !says(source, 'content');
  });
  if (sources.length === 0) return undefined;

  const speakers = [resource ?? [], resourcesOn(route), route.functions ?? []].flat();
  const stating = (setting: string): ResourceKey | undefined =>
    speakers.find((key) => says(key, setting));
  const [denier, asker] = [stating('deny'), stating('ask')];
  if (!denier && !asker && stating('allow')) return undefined;
  const risk = readOnly ? 'can carry that to another address' : 'is not read-only';
  return {
    decision: denier ? 'deny' : 'ask',
    rule: `${denier ?? asker ?? resource ?? 'built-in'} after_untrusted`,
    reason: `The model has read from ${sources.join(', ')}, and this call ${risk}.`,
    sources,
  };
}
