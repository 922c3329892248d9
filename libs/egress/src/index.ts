export * from './egress.ts';
export type { EgressClient, EgressRequest } from './egress-client.ts';
export type { EgressResponse } from './egress-response.ts';
export type { Resolver } from './resolvers.ts';
export { EgressError, EgressRefusal, neverSent } from './errors.ts';
export type { EgressScope, EgressSettings } from './policy.ts';
export { looksLikeKey, showableUrl } from './showable-url.ts';
