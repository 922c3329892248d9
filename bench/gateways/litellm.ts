import { bearer } from '../../test/harness/index.ts';
import { litellm, startLiteLlm } from '../../test/interop/litellm/party.ts';
import type { StartPeers } from '../calls.ts';
import { mcpClient } from '../mcp-client.ts';
import { calledTool, legacyRevision } from '../upstream/workload.ts';

const key = 'sk-bench-0123456789abcdef0123456789abcdef';

/** With its master key and no database, it looks up no user and stores nothing. Its REST route costs more. */
export const startLiteLlmGateway: StartPeers = async (cleanup, url) => {
  litellm.install();
  const { origin, pid, close } = await startLiteLlm(
    key,
    {},
    { records: { url, transport: 'http' } },
  );
  cleanup.defer(close);
  const tool = `records-${calledTool}`;
  const send = await mcpClient(`${origin}/mcp/`, legacyRevision, bearer(key), { tool });
  return [{ name: 'LiteLLM', pid, send }];
};
