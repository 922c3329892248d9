import { Injectable } from '@nestjs/common';
import { GangwayError, type JsonObject } from '#contracts';
import { SandboxPool } from './sandbox-pool.ts';

export function invalidInput(cause: string): GangwayError {
  return new GangwayError('invalid_request', `The input does not fit its schema: ${cause}.`);
}

/** Checks a value against a schema that a tenant or a server wrote, off the event loop. */
@Injectable()
export class InputChecks {
  constructor(private readonly pool: SandboxPool) {}

  /** Gives the input with its defaults. Bad input is `invalid_request`, a bad schema `config_error`. */
  async check(orgId: string, schema: JsonObject, input: JsonObject): Promise<JsonObject> {
    const sandbox = this.pool.open([orgId]);
    const { ending } = await this.pool
      .run(sandbox, { type: 'start', schema, input, now: 0 })
      .finally(() => this.pool.close(sandbox));
    if (ending?.type === 'returned') return ending.value as JsonObject;
    if (ending?.type === 'invalid') throw invalidInput(ending.message);
    const cause = ending?.type === 'threw' ? ending.message : 'A pattern took too long to match.';
    throw new GangwayError('config_error', `The input's schema cannot be used. ${cause}`);
  }
}
