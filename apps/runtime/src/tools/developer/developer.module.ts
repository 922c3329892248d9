import { Module } from '@nestjs/common';
import { DeveloperTools } from './developer-tools.ts';

@Module({ providers: [DeveloperTools] })
export class DeveloperModule {}
