import {
  Client,
  type OAuthClientProvider,
  StreamableHTTPClientTransport,
  UnauthorizedError,
} from '@modelcontextprotocol/client';
import { listen } from '../../examples/loopback.ts';

/** Where a browser is sent back to. It only shows a page. */
export async function startCallback() {
  const server = await listen((_request, response) => response.end('Back at the client.'));
  return { url: `${server.origin}/callback`, close: server.close };
}

/** Signs the official client in. `visit` takes a browser from one address to its last. */
export async function signInOfficially(
  server: string,
  redirectUrl: string,
  visit: (url: string) => Promise<string>,
) {
  let information, tokens, verifier, discovery, authorizationUrl;
  const authProvider: OAuthClientProvider = {
    redirectUrl,
    clientMetadata: { client_name: 'TypeScript', redirect_uris: [redirectUrl] },
    // As long as VS Code's, which holds a whole URL.
    state: () => 'state '.repeat(100),
    clientInformation: () => information,
    saveClientInformation: (value) => void (information = value),
    tokens: () => tokens,
    saveTokens: (value) => void (tokens = value),
    codeVerifier: () => verifier,
    saveCodeVerifier: (value) => void (verifier = value),
    discoveryState: () => discovery,
    saveDiscoveryState: (value) => void (discovery = value),
    redirectToAuthorization: (url) => void (authorizationUrl = url.href),
  };
  const newTransport = () => new StreamableHTTPClientTransport(new URL(server), { authProvider });
  const newClient = () =>
    new Client({ name: 'test', version: '1' }, { versionNegotiation: { mode: 'auto' } });

  const first = newTransport();
  await expect(newClient().connect(first)).rejects.toThrow(UnauthorizedError);
  await first.finishAuth(new URL(await visit(authorizationUrl)).searchParams);
  const client = newClient();
  await client.connect(newTransport());
  return {
    client,
    loseAccessToken: () => void (tokens = { ...tokens, access_token: 'lost' }),
    whoami: async () => JSON.stringify((await client.callTool({ name: 'whoami' })).content),
  };
}
