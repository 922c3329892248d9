import { Global, Module } from '@nestjs/common';
import { Functions } from './functions.ts';
import { SandboxPool } from './sandbox-pool.ts';

@Global()
@Module({ providers: [Functions, SandboxPool], exports: [Functions] })
export class FunctionsModule {}
