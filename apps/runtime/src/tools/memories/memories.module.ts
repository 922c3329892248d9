import { Global, Module } from '@nestjs/common';
import { MemoriesController } from './memories.controller.ts';
import { Memories } from './memories.ts';

@Global()
@Module({ controllers: [MemoriesController], providers: [Memories], exports: [Memories] })
export class MemoriesModule {}
