import { Module } from '@nestjs/common';
import { Memories } from './memories.ts';

@Module({ providers: [Memories] })
export class MemoriesModule {}
