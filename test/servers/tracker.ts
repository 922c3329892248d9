import type { IncomingMessage, ServerResponse } from 'node:http';
import { json } from 'node:stream/consumers';
import { setTimeout as delay } from 'node:timers/promises';
import type { AdapterPayload, KoaContextWithOIDC } from 'oidc-provider';
import { listen } from '../../examples/loopback.ts';
import { Tracker, type TrackerOptions } from '../../examples/tracker/tracker.ts';
import { authorize } from './cookie-jar.ts';

type Json = Record<string, unknown>;

export interface TestTrackerOptions extends TrackerOptions {
  port?: number;
  /** Holds back the token endpoint's reply, after the tokens have been issued. */
  tokenDelayMs?: number;
}

/** The sample tracker, with records of what it was asked and what it gave out. */
export async function startTracker(options: TestTrackerOptions = {}) {
  const server = await listen(async (request, response) => {
    if ((await tracker.intercept?.(request, response)) === true) return;
    const isRpc = request.method === 'POST' && request.url === '/mcp';
    const body = isRpc ? ((await json(request)) as { method?: string; params: Json }) : undefined;
    const account = body?.method === 'tools/call' && (await sample.accountOf(request));
    if (account) {
      const token = request.headers.authorization!.slice('Bearer '.length);
      const { name, arguments: input } = body.params;
      tracker.executions.push({ name: String(name), arguments: input as Json, account, token });
    }
    await sample.handle(request, response, body);
  }, options.port);
  const sample = new Tracker(server.origin, options);

  sample.provider.use(async (context, next) => {
    await next();
    const { oidc, status } = context as KoaContextWithOIDC;
    const params: Json = { ...oidc?.body };
    const reply = context.body as Record<string, string>;
    if (oidc?.route === 'registration') tracker.registrations.push(reply);
    if (oidc?.route === 'revocation') tracker.revocations.push(params);
    if (oidc?.route !== 'token') return;
    tracker.tokenRequests.push({ grantType: String(params.grant_type), status, params });
    if (status === 200) {
      const { access_token: accessToken, refresh_token: refreshToken } = reply;
      tracker.issued.push({ account: oidc.account?.accountId, accessToken, refreshToken });
    }
    await delay(tracker.tokenDelayMs);
  });

  function forget(matches: (payload: AdapterPayload) => boolean) {
    const { records } = sample.state.data;
    for (const [key, { payload }] of Object.entries(records)) {
      if (matches(payload)) delete records[key];
    }
    sample.state.save();
  }

  const tracker = {
    url: sample.url,
    issuer: server.origin,
    port: server.port,
    tokenDelayMs: options.tokenDelayMs ?? 0,
    /** Sees each request first, and returns true if it has dealt with it. */
    intercept: undefined as
      ((request: IncomingMessage, response: ServerResponse) => unknown) | undefined,
    registrations: [] as Json[],
    revocations: [] as Json[],
    tokenRequests: [] as { grantType: string; status: number; params: Json }[],
    issued: [] as { account?: string; accessToken?: string; refreshToken?: string }[],
    executions: [] as { name: string; arguments: Json; account: string; token: string }[],
    /** Signs in and consents. Returns the redirect to the client, without following it. */
    async consent(authorizationUrl: string | URL, account: string, { deny = false } = {}) {
      const decision = deny ? 'deny' : 'allow';
      return (await authorize(authorizationUrl, { account, decision })).href;
    },
    expireAccessTokens: () => forget(({ kind }) => kind === 'AccessToken'),
    revokeGrants: (account: string) => forget(({ accountId }) => accountId === account),
    close: server.close,
  };
  return tracker;
}

export type TestTracker = Awaited<ReturnType<typeof startTracker>>;
