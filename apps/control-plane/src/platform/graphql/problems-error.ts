import { type ErrorCode, GangwayError, type Problem } from '#contracts';
import { formatProblem } from '#project';

/** A refusal with a cause for each file. */
export class ProblemsError extends GangwayError {
  constructor(
    code: ErrorCode,
    readonly problems: Problem[],
  ) {
    super(code, problems.map(formatProblem).join('\n'));
  }
}
