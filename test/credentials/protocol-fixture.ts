import { Egress } from '#egress';
import { discover } from '#mcp/oauth';
import { type MockProvider, startMockProvider } from './mock-provider.ts';

/** Gives each test of the OAuth protocol steps a fresh provider, and a client that reaches it. */
export function useMockProvider() {
  const settings = {
    allowed_hosts: ['127.0.0.1'],
    allow_private_addresses: true,
    allowed_private_hosts: [],
    max_response_bytes: 1_000_000,
  };
  const egress = new Egress(settings, { resolver: async () => ['127.0.0.1'] });
  const fixture = {
    mock: undefined as unknown as MockProvider,
    http: egress.for({ orgSlug: 'acme', purpose: 'mcp' }),
    discover: (oauth = {}, headers = {}) =>
      discover(fixture.http, { url: fixture.mock.url, headers, oauth }),
  };
  beforeEach(async () => {
    fixture.mock = await startMockProvider();
  });
  afterEach(() => fixture.mock.close());
  afterAll(() => egress.close());
  return fixture;
}
