import { Controller, Param } from '@nestjs/common';
import type { Memory } from '#contracts';
import type { Caller } from '../../platform/callers/caller.ts';
import { CurrentCaller, Serves } from '../access/requires.ts';
import { Memories } from '../../tools/built-ins/memories.ts';

@Controller()
export class MemoriesController {
  constructor(private readonly memories: Memories) {}

  @Serves('listMemories')
  list(@CurrentCaller() caller: Caller): Promise<{ memories: Memory[] }> {
    return this.memories.read(caller);
  }

  @Serves('deleteMemory')
  delete(@CurrentCaller() caller: Caller, @Param('id') id: string): Promise<void> {
    return this.memories.delete(caller, id);
  }
}
