import { Controller, Get, Query } from '@nestjs/common';
import { z } from 'zod';
import { defaultAgent, doorAgents, type ToolList } from '#contracts';
import { parse } from '#server';
import type { Caller } from '../callers/caller.ts';
import { CurrentCaller, Requires } from '../callers/requires.ts';
import { type Actor, agentActor, invokeActor } from './actor.ts';
import { serverSummary } from './server.ts';
import { Toolboxes } from './toolboxes.ts';

const toolsQuery = z.object({ agent: z.string().min(1).max(256).optional() });

@Controller('v1/tools')
export class ToolsController {
  constructor(private readonly toolboxes: Toolboxes) {}

  @Get()
  @Requires('chat', 'invoke')
  async list(@CurrentCaller() caller: Caller, @Query() query: unknown): Promise<ToolList> {
    const actor = await this.actor(caller, parse(toolsQuery, query).agent);
    const { tools, servers } = await this.toolboxes.currentOffer(caller, actor);
    return {
      tools: tools.map(({ path, definition: { name, description = '', inputSchema } }) => ({
        path,
        name,
        description,
        inputSchema,
      })),
      servers: servers.map(serverSummary),
    };
  }

  /** A token that cannot chat is shown what it can invoke. */
  private async actor(caller: Caller, agent: string | undefined): Promise<Actor> {
    const name = agent ?? (caller.scopes.includes('chat') ? defaultAgent : doorAgents.invoke);
    if (name === doorAgents.invoke && caller.scopes.includes('invoke')) return invokeActor;
    return agentActor(await this.toolboxes.agent(caller, name));
  }
}
