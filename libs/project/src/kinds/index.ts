import type { ResourceKind, SpecByKind } from '#contracts';
import { agent } from './agent.ts';
import { connector } from './connector.ts';
import { flow } from './flow.ts';
import { functionKind } from './function.ts';
import type { Kind } from './inspector.ts';
import { mcpServer } from './mcp-server.ts';
import { model } from './model.ts';
import { project } from './project.ts';

export const kinds: { [K in ResourceKind]: Kind<SpecByKind[K]> } = {
  project,
  connector,
  model,
  agent,
  function: functionKind,
  flow,
  mcp_server: mcpServer,
};
