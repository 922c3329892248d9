import { randomBytes } from 'node:crypto';
import { readReply, sendJson, succeeded } from '../../test/harness/index.ts';
import { startOutsideServer } from '../../test/interop/outside-server.ts';
import { programs } from '../../test/interop/programs.ts';
import type { StartPeers } from '../calls.ts';
import { mcpClient } from '../mcp-client.ts';
import { calledTool, legacyRevision } from '../upstream/workload.ts';

const contextForge = programs('contextforge', {
  conda: ['python=3.12', 'pip'],
  pip: ['mcp-contextforge-gateway==1.1.0'],
});

/** All that it would do for each call, beyond passing it on, and what it would fetch. */
const off = [
  'AUTH_REQUIRED',
  'CLIENT_DISCONNECT_MIDDLEWARE_ENABLED',
  'COMPRESSION_ENABLED',
  'CORRELATION_ID_ENABLED',
  'CORS_ENABLED',
  'CSRF_ENABLED',
  'DB_METRICS_RECORDING_ENABLED',
  'HEADER_SIZE_VALIDATION_ENABLED',
  'MCPGATEWAY_A2A_ENABLED',
  'MCPGATEWAY_CATALOG_ENABLED',
  'MCPGATEWAY_TOOL_CANCELLATION_ENABLED',
  'METRICS_AGGREGATION_ENABLED',
  'OTEL_ENABLE_OBSERVABILITY',
  'PERFORMANCE_TRACKING_ENABLED',
  'PLUGINS_ENABLED',
  'RATE_LIMITING_ENABLED',
  'SECURITY_HEADERS_ENABLED',
  'STRUCTURED_LOGGING_ENABLED',
  'TOKEN_USAGE_LOGGING_ENABLED',
];
const on = [
  'ALLOW_UNAUTHENTICATED_ADMIN',
  'DISABLE_ACCESS_LOG',
  'SSRF_ALLOW_LOCALHOST',
  // Without a session of the client's, it opens one with the server for each call.
  'USE_STATEFUL_SESSIONS',
];
const secrets = [
  'AUTH_ENCRYPTION_SECRET',
  'BASIC_AUTH_PASSWORD',
  'DEFAULT_USER_PASSWORD',
  'JWT_SECRET_KEY',
  'PLATFORM_ADMIN_PASSWORD',
];

export const startContextForge: StartPeers = async (cleanup, url) => {
  contextForge.install();
  const { origin, pid, close } = await startOutsideServer(
    contextForge.path('bin/uvicorn'),
    (port) => ({
      args: [
        'mcpgateway.main:app',
        '--host',
        '127.0.0.1',
        '--port',
        port,
        '--no-access-log',
        '--timeout-keep-alive',
        120,
      ],
      env: Object.fromEntries([
        ...off.map((name) => [name, 'false']),
        ...on.map((name) => [name, 'true']),
        ...secrets.map((name) => [name, `${randomBytes(32).toString('base64url')}!`]),
        ['CACHE_TYPE', 'memory'],
        // It turns a server's 127.0.0.1 into this name.
        ['no_proxy', '127.0.0.1,localhost'],
      ]),
      readyPath: '/health',
    }),
  );
  cleanup.defer(close);
  const server = { name: 'records', url, transport: 'STREAMABLEHTTP' };
  succeeded(await readReply(sendJson('POST', `${origin}/gateways`, server)));
  const tool = `records-${calledTool.replaceAll('_', '-')}`;
  // Its `/rpc` route costs several times as much.
  const send = await mcpClient(`${origin}/mcp/`, legacyRevision, {}, { tool });
  return [{ name: 'ContextForge', pid, send }];
};
