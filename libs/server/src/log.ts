import { destination, pino } from 'pino';

/** Libraries hang requests, SQL parameters and replies on their errors, so only these fields pass. */
function describeError(error: unknown, depth = 0): unknown {
  if (!(error instanceof Error)) return typeof error;
  return {
    name: error.name,
    code: 'code' in error ? error.code : undefined,
    message: error.message,
    stack: error.name === 'GangwayError' ? undefined : error.stack,
    cause: error.cause && depth < 3 ? describeError(error.cause, depth + 1) : undefined,
  };
}

const standardError = destination({ fd: 2, sync: false, maxLength: 16 * 1024 * 1024 });

/** Each write wakes a thread, which for one line is a tenth of the cost of a tool call. */
const gatherMs = 100;
let gathered = '';

function release(): void {
  if (gathered) standardError.write(gathered);
  gathered = '';
}

function gather(line: string): void {
  if (!gathered) setTimeout(release, gatherMs);
  gathered += line;
}

// Ahead of pino's own listener, which writes out what it holds.
process.prependListener('exit', release);

/** JSON lines on standard error. Pass an error as `err`. Never log a secret or a message's text. */
export const log = pino(
  {
    base: undefined,
    formatters: { level: (level) => ({ level }) },
    serializers: { err: (error: unknown) => describeError(error) },
  },
  { write: gather },
);
