import { fileURLToPath } from 'node:url';
import { startOutsideServer } from '../../test/interop/outside-server.ts';
import { programs } from '../../test/interop/programs.ts';
import type { StartPeers } from '../calls.ts';
import { mcpClient } from '../mcp-client.ts';
import { legacyRevision } from '../upstream/workload.ts';

const fastMcp = programs('fastmcp', {
  conda: ['python=3.12', 'pip'],
  pip: ['fastmcp==4.1.6', 'uvloop==0.24.0', 'httptools==0.9.0'],
});

export const startFastMcp: StartPeers = async (cleanup, server) => {
  fastMcp.install();
  const { origin, pid, close } = await startOutsideServer(fastMcp.path('bin/python'), (port) => ({
    args: [fileURLToPath(new URL('fastmcp_proxy.py', import.meta.url)), port, server],
    env: {
      FASTMCP_CHECK_FOR_UPDATES: 'off',
      FASTMCP_TELEMETRY_MODE: 'off',
      FASTMCP_LOG_LEVEL: 'ERROR',
    },
    readyPath: '/health',
  }));
  cleanup.defer(close);
  // A client of 2026-07-28 costs it several times as much.
  return [{ name: 'FastMCP', pid, send: await mcpClient(`${origin}/mcp`, legacyRevision) }];
};
