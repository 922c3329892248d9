import { generateKeyPairSync } from 'node:crypto';
import { text } from 'node:stream/consumers';
import Provider from 'oidc-provider';
import { listen } from '../../examples/loopback.ts';
import { stateAdapter } from '../../examples/tracker/state-adapter.ts';
import { TrackerState } from '../../examples/tracker/state.ts';
import { authorize } from './cookie-jar.ts';

const scopes = ['openid', 'email', 'profile', 'groups'];
const client = { clientId: 'gangway', clientSecret: 'a secret: with/odd+characters' };

/**
 * A company's OpenID Connect provider. It gives claims at UserInfo alone, unless told otherwise. It
 * has no page: a real browser is signed in as the subject `inBrowsers`, or turned away.
 */
export async function startIdentityProvider(
  redirectUris: string[],
  { claimsInIdToken = false, inBrowsers = '' } = {},
) {
  /** Claims by subject. */
  const accounts = new Map<string, object>();
  const server = await listen(async (request, response) => {
    if (!request.url?.startsWith('/interaction/')) return serve(request, response);
    const accountId = new URLSearchParams(await text(request)).get('subject') ?? inBrowsers;
    if (!accounts.has(accountId)) {
      return provider.interactionFinished(request, response, { error: 'access_denied' });
    }
    const grant = new provider.Grant({ accountId, clientId: client.clientId });
    grant.addOIDCScope(scopes.join(' '));
    const result = { login: { accountId }, consent: { grantId: await grant.save() } };
    await provider.interactionFinished(request, response, result);
  });
  const { privateKey } = generateKeyPairSync('rsa', { modulusLength: 2048 });
  const state = new TrackerState();
  const provider = new Provider(server.origin, {
    clients: [
      {
        client_id: client.clientId,
        client_secret: client.clientSecret,
        redirect_uris: redirectUris,
      },
    ],
    adapter: (model) => stateAdapter(state, model),
    jwks: { keys: [privateKey.export({ format: 'jwk' })] },
    cookies: { keys: ['for tests'] },
    scopes,
    claims: { email: ['email', 'email_verified', 'xms_edov'], profile: ['name', 'groups'] },
    conformIdTokenClaims: !claimsInIdToken,
    findAccount: (_context, sub) => ({
      accountId: sub,
      claims: () => ({ sub, ...accounts.get(sub) }),
    }),
    pkce: { required: () => true },
    features: { devInteractions: { enabled: false } },
    ttl: { AccessToken: 60, Grant: 600, IdToken: 60, Interaction: 600, Session: 600 },
  });
  const serve = provider.callback();
  return {
    ...client,
    issuer: server.origin,
    accounts,
    /** Gives the redirect back to the client. An unknown subject is refused. */
    signIn: (authorizationUrl: string, subject: string) => authorize(authorizationUrl, { subject }),
    close: server.close,
  };
}
