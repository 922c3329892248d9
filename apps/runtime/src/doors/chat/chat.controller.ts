import { Body, Controller, Res } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import type { AgentList } from '#contracts';
import type { Caller } from '../../platform/callers/caller.ts';
import { CurrentCaller, Serves } from '../access/requires.ts';
import { modelLabel, Models } from '../../agents/asking/models.ts';
import { Toolboxes } from '../../tools/toolbox/toolboxes.ts';
import { parseChatRequest } from './chat-request.ts';
import { Turns } from './turns.ts';

@Controller()
export class ChatController {
  constructor(
    private readonly turns: Turns,
    private readonly toolboxes: Toolboxes,
    private readonly models: Models,
  ) {}

  @Serves('chat')
  chat(
    @CurrentCaller() caller: Caller,
    @Body() body: unknown,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    return this.turns.post(caller, parseChatRequest(body), reply);
  }

  @Serves('listAgents')
  async agents(@CurrentCaller() caller: Caller): Promise<AgentList> {
    const { project } = await this.toolboxes.for(caller);
    const agents = await this.toolboxes.agents(caller);
    return {
      project: { displayName: project.displayName },
      agents: agents.map(({ name, displayName, description, model: modelName }) => {
        const model = project.models.find((candidate) => candidate.name === modelName);
        const attachments = model && this.models.readable(project, model);
        return { name, displayName, description, model: model && modelLabel(model), attachments };
      }),
      suggestedPrompts: project.suggestedPrompts.filter(
        ({ agent }) => !agent || agents.some(({ name }) => name === agent),
      ),
    };
  }
}
