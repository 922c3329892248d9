import { Injectable } from '@nestjs/common';
import type {
  OperationAnswer,
  OperationName,
  Operations as Definitions,
  ParsedRequest,
} from '#contracts/internal';
import type { Principal, RuntimeIdentity } from '../permissions/principal.ts';

export interface OperationCaller<N extends OperationName = OperationName> {
  /** An operation with no principal must check `runtime.serves` for each tenant that it touches. */
  runtime: RuntimeIdentity;
  principal: Definitions[N]['forUser'] extends true ? Principal : undefined;
  requestId: string;
}

type Handler<N extends OperationName> = (
  request: ParsedRequest<N>,
  caller: OperationCaller<N>,
) => Promise<OperationAnswer<N>>;

export type AnyHandler = (request: unknown, caller: object) => Promise<unknown>;

/** Where each feature registers its answers to runtimes' requests. */
@Injectable()
export class Operations {
  private readonly handlers = new Map<string, AnyHandler>();

  handle<N extends OperationName>(name: N, handler: Handler<N>): void {
    this.handlers.set(name, handler as AnyHandler);
  }

  get(name: OperationName): AnyHandler {
    const handler = this.handlers.get(name);
    if (!handler) throw new Error(`No feature handles ${name}.`);
    return handler;
  }
}
