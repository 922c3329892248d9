import { Drivers } from '#drivers';
import { describeApi } from '#drivers/openapi';
import { Egress } from '#egress';
import { defaultLimits } from '#server/settings';
import { type RestApi, startRestApi } from '../servers/rest-api.ts';

export function described(document: object | string | Buffer, reading: object = {}) {
  const isText = typeof document === 'string' || Buffer.isBuffer(document);
  const bytes = Buffer.from(isText ? document : JSON.stringify(document));
  return describeApi(bytes, { limits: defaultLimits, url: 'https://shop.example/v1', ...reading });
}

/** The tools of a document, by name. */
export function toolsOf(document: object | string, reading?: object) {
  return Object.fromEntries(described(document, reading).listing.tools.map((t) => [t.name, t]));
}

export const parameter = (name: string, place: string, more: object = {}) => ({
  name,
  in: place,
  schema: {},
  ...more,
});

/** The driver and a real server, for one file's tests. */
export function useDriver() {
  const egress = new Egress({
    allowed_hosts: [],
    allowed_private_hosts: [],
    allow_private_addresses: true,
    max_response_bytes: 1_000_000,
  });
  const http = egress.for({ orgSlug: 'acme', purpose: 'mcp' });
  const driver = new Drivers().of({ driver: 'openapi' });
  const bench = {
    api: undefined as unknown as RestApi,
    http,
    call(definition, input: object = {}, { endpoint = {}, ...call }: Record<string, object> = {}) {
      return driver.call(
        {},
        { http, url: bench.api.url, headers: {}, connectTimeoutMs: 10_000, ...endpoint },
        { definition, arguments: input, timeoutMs: 30_000, ...call },
      );
    },
    /** The one request that a call makes. */
    async sent(definition, input?: object, options?: Record<string, object>) {
      bench.api.requests.length = 0;
      const attempt = await bench.call(definition, input, options);
      if (attempt.type !== 'result') throw attempt.error;
      expect(bench.api.requests).toHaveLength(1);
      return bench.api.requests[0];
    },
  };
  beforeEach(async () => void (bench.api = await startRestApi()));
  afterEach(() => bench.api.close());
  afterAll(() => egress.close());
  return bench;
}
