import { Controller, Delete, Get, HttpCode, Param } from '@nestjs/common';
import type { Memory } from '#contracts';
import type { Caller } from '../../platform/callers/caller.ts';
import { CurrentCaller, Requires } from '../guard/requires.ts';
import { Memories } from '../../tools/built-ins/memories.ts';

@Controller('v1/memories')
@Requires('chat', 'invoke')
export class MemoriesController {
  constructor(private readonly memories: Memories) {}

  @Get()
  list(@CurrentCaller() caller: Caller): Promise<{ memories: Memory[] }> {
    return this.memories.read(caller);
  }

  @Delete(':id')
  @HttpCode(204)
  delete(@CurrentCaller() caller: Caller, @Param('id') id: string): Promise<void> {
    return this.memories.delete(caller, id);
  }
}
