import { hashToken, newToken } from '#crypto';
import { bearer, readReply, sendJson, succeeded, type TestProject } from '../harness/index.ts';

type Params = Record<string, string | string[] | undefined>;
/** The headers of a signed-in browser. */
type Person = { headers: Record<string, string> };

export const callback = 'http://127.0.0.1:33418/callback';

export const serverUrl = ({ stack, org, slug }: TestProject, name = 'team') =>
  `${stack.runtime.url}/mcp/${org}/${slug}/${name}`;

function formOf(params: Params) {
  return new URLSearchParams(
    Object.entries(params).flatMap(([name, values]) =>
      [values ?? []].flat().map((value) => [name, value]),
    ),
  );
}

/** Opens an authorization URL, and makes the requests that the consent page makes. */
export async function consentPage(url: string | URL, { headers }: Person, mockUser?: string) {
  const response = await fetch(url, { redirect: 'manual' });
  const location = response.headers.get('location');
  if (!location?.includes('/authorize/')) throw new Error(location ?? (await response.text()));
  const api = location.replace(/(\/o\/[^/]+)?\/authorize\//, '/v1/session/client-requests/');
  const post = (path: string, body = {}) =>
    readReply(sendJson('POST', api + path, { ...body, mockUser }, { headers }));
  const answer = (allow?: object) => post('/answer', { allow });
  const allow = async () => {
    const [{ project, name }] = succeeded(await post('')).servers;
    return new URL(succeeded(await answer({ project, name })).url);
  };
  return { location, api, view: () => post(''), answer, allow };
}

/** A client that is written out by hand, so that a test can send what real ones do. */
export class OAuthClient {
  readonly verifier = newToken();
  readonly origin: string;
  readonly id: string;

  constructor(origin: string, id: string) {
    this.origin = origin;
    this.id = id;
  }

  static registration(origin: string, metadata: object = {}) {
    const body = { client_name: 'Editor', redirect_uris: [callback], ...metadata };
    return readReply(sendJson('POST', `${origin}/oauth/register`, body));
  }

  static async register({ controlPlane }: { controlPlane: { url: string } }, metadata?: object) {
    const { client_id } = succeeded(await this.registration(controlPlane.url, metadata));
    return new OAuthClient(controlPlane.url, client_id);
  }

  url(params: Params) {
    return `${this.origin}/oauth/authorize?${formOf({
      response_type: 'code',
      client_id: this.id,
      redirect_uri: callback,
      state: 'a state&more',
      code_challenge: hashToken(this.verifier),
      code_challenge_method: 'S256',
      ...params,
    })}`;
  }

  post(endpoint: string, params: Params, headers?: Record<string, string>) {
    const body = formOf({ client_id: this.id, ...params });
    return readReply(fetch(`${this.origin}/oauth/${endpoint}`, { method: 'POST', body, headers }));
  }

  redeem(answer: URL, params?: Params, headers?: Record<string, string>) {
    const grant = { grant_type: 'authorization_code', code: answer.searchParams.get('code')! };
    return this.post('token', { ...grant, code_verifier: this.verifier, ...params }, headers);
  }

  refresh(refresh_token: string, params?: Params) {
    return this.post('token', { grant_type: 'refresh_token', refresh_token, ...params });
  }

  async allowedBy(person: Person, params: Params) {
    return (await consentPage(this.url(params), person)).allow();
  }

  async signIn(person: Person, resource: string, params?: Params) {
    return succeeded(await this.redeem(await this.allowedBy(person, { resource, ...params })));
  }
}

/** The HTTP status with which a server answers a token. */
export async function statusAt(url: string, token: string, more: Record<string, string> = {}) {
  const headers = { ...bearer(token), accept: 'application/json, text/event-stream', ...more };
  const ping = { jsonrpc: '2.0', id: 1, method: 'tools/list' };
  return (await readReply(sendJson('POST', url, ping, { headers }))).status;
}
