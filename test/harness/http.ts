export interface Reply {
  status: number;
  headers: Headers;
  // eslint-disable-next-line @typescript-eslint/no-explicit-any
  body: any;
}

export function sendJson(
  method: string,
  url: string,
  body?: unknown,
  init: RequestInit = {},
): Promise<Response> {
  const type = body === undefined ? {} : { 'content-type': 'application/json' };
  return fetch(url, {
    ...init,
    method,
    headers: { ...type, ...init.headers },
    body: JSON.stringify(body),
  });
}

export async function readReply(answer: Response | Promise<Response>): Promise<Reply> {
  const response = await answer;
  const text = await response.text();
  const isJson = /^application\/(scim\+)?json/.test(response.headers.get('content-type') ?? '');
  return {
    status: response.status,
    headers: response.headers,
    body: isJson && text ? JSON.parse(text) : text,
  };
}

export const bearer = (token: string) => ({ authorization: `Bearer ${token}` });

/** The body of a reply that must have succeeded. */
export function succeeded({ status, body }: Reply) {
  if (status >= 300) throw new Error(`The request failed with ${status}: ${JSON.stringify(body)}`);
  return body;
}
