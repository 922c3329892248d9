import type { z } from 'zod';

/** A request from a runtime to the control plane: `POST /internal/{name}`. */
export interface Operation<Request extends z.ZodType, Answer, ForUser extends boolean> {
  request: Request;
  /** Whether it needs a user's or a run's token beside the runtime's own credential. */
  forUser: ForUser;
  /** Carries the answer's type, and is never set. */
  answer?: Answer;
}

type Define<Answer, ForUser extends boolean> = <Request extends z.ZodType>(
  request: Request,
) => Operation<Request, Answer, ForUser>;

export function userOperation<Answer>(): Define<Answer, true> {
  return (request) => ({ request, forUser: true });
}

export function runtimeOperation<Answer>(): Define<Answer, false> {
  return (request) => ({ request, forUser: false });
}

export type Empty = Record<string, never>;

/** Sent beside `Authorization: Bearer <runtime credential>`. */
export const internalHeaders = {
  subject: 'x-gangway-subject',
  /** The newest change that the runtime has seen. The answer is at least that fresh. */
  seen: 'x-gangway-seen',
  requestId: 'x-request-id',
  /** On the reply of a server that is stopping and has not read the request, so another may. */
  stopping: 'x-gangway-stopping',
} as const;
