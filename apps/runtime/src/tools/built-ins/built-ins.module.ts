import { Global, Module } from '@nestjs/common';
import { BuiltIns } from './built-ins.ts';

@Global()
@Module({ providers: [BuiltIns], exports: [BuiltIns] })
export class BuiltInsModule {}
