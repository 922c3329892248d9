import { GangwayError } from '#contracts';
import { type Limits, takeTurnFor } from '#server';
import { holderOf } from '../../platform/callers/caller.ts';
import type { Run } from '../../runs/run.ts';

const requestsPerRun = 16;

/** Bounds what a flow run holds, since each reference can copy all of its input once more. */
export class FlowSize {
  constructor(
    private readonly run: Run,
    private readonly limits: Limits,
  ) {}

  /** A step can copy anything that the run holds, so in a large run it works in its turn. */
  takeTurn(): Promise<void> | undefined {
    const { caller, record, journalLength } = this.run;
    return takeTurnFor(holderOf(caller), record.input.length + journalLength);
  }

  assertRoomForStep(): void {
    const limit = requestsPerRun * this.limits.request_bytes;
    if (this.run.journalLength <= limit) return;
    throw new GangwayError(
      'too_large',
      `The arguments and results of this run are over ${limit} bytes (${requestsPerRun} times limits.request_bytes). Pass less between its steps.`,
    );
  }

  /** Gives a check for each value that goes into one step's arguments. */
  argumentsCheck(): (value: unknown) => void {
    const limit = this.limits.request_bytes;
    let length = 0;
    return (value) => {
      if ((length += JSON.stringify(value).length) <= limit) return;
      throw new GangwayError(
        'too_large',
        `Its arguments are over the limit of ${limit} bytes (limits.request_bytes).`,
      );
    };
  }
}
