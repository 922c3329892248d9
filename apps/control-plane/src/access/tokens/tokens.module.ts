import { Module } from '@nestjs/common';
import { SessionController } from './session.controller.ts';
import { TokenExchange } from './token-exchange.ts';
import { TokensController } from './tokens.controller.ts';
import { Visitors } from './visitors.ts';

@Module({
  controllers: [TokensController, SessionController],
  providers: [TokenExchange, Visitors],
})
export class TokensModule {}
