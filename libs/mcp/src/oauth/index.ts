export { accountOf, subjectOf } from './account.ts';
export { authorizationCode, beginAuthorization } from './authorization.ts';
export { type Challenge, parseChallenge } from './challenge.ts';
export { chooseAuthMethod, type OAuthClient } from './client-authentication.ts';
export {
  discover,
  type Discovered,
  discoverForApi,
  type DiscoveryRequest,
  type OAuthProvider,
  sameIssuer,
} from './discovery.ts';
export { clientMetadata, register } from './registration.ts';
export { type Terms, termsFor } from './terms.ts';
export { TokenEndpoint, tokenDeadlineMs } from './token-endpoint.ts';
export { TokenFailure, type Tokens } from './token-reply.ts';
