import { Readable } from 'node:stream';
import { Controller, Header, Query } from '@nestjs/common';
import { z } from 'zod';
import { defaultAgent, doorAgents } from '#contracts';
import { type Route, agentRoute, doorRoute } from '#policy';
import { parse } from '#server';
import type { Caller } from '../../platform/callers/caller.ts';
import { CurrentCaller, Serves } from '../access/requires.ts';
import { serverSummary } from '../../tools/toolbox/server.ts';
import { Toolboxes } from '../../tools/toolbox/toolboxes.ts';
import { toolListOf } from './tool-lists.ts';

const toolsQuery = z.object({
  agent: z.string().min(1).max(256).optional(),
  portable: z.stringbool().default(false),
});

@Controller()
export class ToolsController {
  constructor(private readonly toolboxes: Toolboxes) {}

  @Serves('listTools')
  @Header('content-type', 'application/json; charset=utf-8')
  async list(@CurrentCaller() caller: Caller, @Query() query: unknown): Promise<Readable> {
    const { agent, portable } = parse(toolsQuery, query);
    const route = await this.route(caller, agent);
    const offer = await this.toolboxes.currentOffer(caller, route);
    const rest = `,"servers":${JSON.stringify(offer.servers.map(serverSummary))}}`;
    return Readable.from(['{"tools":', await toolListOf(offer, route, portable), rest]);
  }

  /** A token that cannot chat is shown what it can invoke. */
  private async route(caller: Caller, agent: string | undefined): Promise<Route> {
    const name = agent ?? (caller.scopes.includes('chat') ? defaultAgent : doorAgents.invoke);
    if (name === doorAgents.invoke && caller.scopes.includes('invoke')) return doorRoute();
    return agentRoute(name, await this.toolboxes.agent(caller, name));
  }
}
