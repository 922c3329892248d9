import { Module } from '@nestjs/common';
import { ApiTokensResolver } from './api-tokens.resolver.ts';
import { ApiTokens } from './api-tokens.ts';

@Module({ providers: [ApiTokens, ApiTokensResolver] })
export class ApiTokensModule {}
