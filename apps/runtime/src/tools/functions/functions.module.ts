import { Global, Module } from '@nestjs/common';
import { Functions } from './functions.ts';
import { InputChecks } from './input-checks.ts';
import { SandboxPool } from './sandbox-pool.ts';

@Global()
@Module({ providers: [Functions, InputChecks, SandboxPool], exports: [Functions, InputChecks] })
export class FunctionsModule {}
