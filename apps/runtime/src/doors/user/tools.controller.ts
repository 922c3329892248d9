import { Readable } from 'node:stream';
import { Controller, Header, Query } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { z } from 'zod';
import { defaultAgent, doorAgents, type ToolList } from '#contracts';
import { type Route, agentRoute, doorRoute } from '#policy';
import { parse } from '#server';
import type { Caller } from '../../platform/callers/caller.ts';
import { CurrentCaller, Serves } from '../access/requires.ts';
import { serverSummary } from '../../tools/toolbox/server.ts';
import type { Tool } from '../../tools/toolbox/tool.ts';
import { Toolboxes } from '../../tools/toolbox/toolboxes.ts';

const toolsQuery = z.object({ agent: z.string().min(1).max(256).optional() });

/** The start of a `ToolList`. Users with the same tools share one list, so it is serialised once. */
const openings = new LRUCache<readonly Tool[], Buffer>({
  maxSize: 16 * 1024 * 1024,
  sizeCalculation: (opening) => opening.length,
  memoMethod(tools) {
    const listed: ToolList['tools'] = tools.map(
      ({ path, definition: { name, description = '', inputSchema } }) => ({
        path,
        name,
        description,
        inputSchema,
      }),
    );
    return Buffer.from(`{"tools":${JSON.stringify(listed)}`);
  },
});

@Controller()
export class ToolsController {
  constructor(private readonly toolboxes: Toolboxes) {}

  @Serves('listTools')
  @Header('content-type', 'application/json; charset=utf-8')
  async list(@CurrentCaller() caller: Caller, @Query() query: unknown): Promise<Readable> {
    const route = await this.route(caller, parse(toolsQuery, query).agent);
    const { tools, servers } = await this.toolboxes.currentOffer(caller, route);
    const rest = `,"servers":${JSON.stringify(servers.map(serverSummary))}}`;
    return Readable.from([openings.memo(tools), rest]);
  }

  /** A token that cannot chat is shown what it can invoke. */
  private async route(caller: Caller, agent: string | undefined): Promise<Route> {
    const name = agent ?? (caller.scopes.includes('chat') ? defaultAgent : doorAgents.invoke);
    if (name === doorAgents.invoke && caller.scopes.includes('invoke')) return doorRoute();
    return agentRoute(name, await this.toolboxes.agent(caller, name));
  }
}
