import { Global, Module } from '@nestjs/common';
import { Admission } from './admission.ts';
import { Executor } from './executor.ts';
import { RemoteCalls } from './remote-calls.ts';

@Global()
@Module({ providers: [Admission, RemoteCalls, Executor], exports: [Executor] })
export class ExecutorModule {}
