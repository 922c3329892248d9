import { GangwayError, maxDocumentBytes, tooLargeDocument } from '#contracts';
import { type EgressClient, showableUrl } from '#egress';

export interface DocumentRequest {
  http: EgressClient;
  address: string;
  /** The connector's URL and headers. The headers go along only if the document is at that origin. */
  api?: { url: string; headers: Record<string, string> };
  timeoutMs: number;
}

const maxRedirects = 5;

function failure(url: URL, status: number): GangwayError {
  const answered = `${showableUrl(url)} answered HTTP ${status} for the OpenAPI document.`;
  if (status >= 500 || status === 408 || status === 429) {
    return new GangwayError('unreachable', `${answered} Check that the server is running.`);
  }
  const remedy =
    status === 401 || status === 403
      ? "It is fetched with no person's credential. Save it as a file of the project, or upload it."
      : 'Check its address.';
  return new GangwayError('config_error', `${answered} ${remedy}`);
}

async function follow(request: DocumentRequest, signal: AbortSignal): Promise<Buffer> {
  const { http, address, api } = request;
  let url = URL.parse(address);
  for (let hops = 0; url && hops <= maxRedirects; hops++) {
    const headers = {
      ...(api && URL.parse(api.url)?.origin === url.origin && api.headers),
      accept: 'application/json, application/yaml, */*;q=0.8',
      'accept-encoding': 'gzip',
    };
    const options = { headers, signal, maxBytes: maxDocumentBytes, maxRedirects: 0 };
    const response = await http.request(url, options);
    const { status } = response;
    if (status === 200) return response.bytes();
    response.discard();
    const location = status >= 300 && status < 400 && response.header('location');
    if (!location) throw failure(url, status);
    url = URL.parse(location, url);
  }
  throw new GangwayError(
    'config_error',
    "The OpenAPI document's address is no URL, or redirects too often. Check it.",
  );
}

/** Fetches an OpenAPI document under the egress rules. It fails with a `GangwayError`. */
export async function fetchDocument(request: DocumentRequest): Promise<Buffer> {
  const signal = AbortSignal.timeout(request.timeoutMs);
  try {
    return await follow(request, signal);
  } catch (cause) {
    if (cause instanceof GangwayError) {
      throw cause.code === 'too_large' ? new GangwayError('config_error', tooLargeDocument) : cause;
    }
    const why = signal.aborted
      ? `did not arrive within ${request.timeoutMs / 1000} s (connect_timeout)`
      : 'arrived damaged';
    throw new GangwayError('unreachable', `The OpenAPI document ${why}.`, { cause });
  }
}
