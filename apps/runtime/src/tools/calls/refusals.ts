import { GangwayError } from '#contracts';
import type { RuntimeConnector } from '#contracts/internal';
import type { Call } from './call.ts';

/** The same for a tool that is denied and one that does not exist. */
export function noSuchTool(path: string, accountName?: string): GangwayError {
  if (accountName) {
    return new GangwayError(
      'forbidden',
      `The account ${JSON.stringify(accountName)} has no tool ${path.slice(0, 200)} that you may call in this way. Another of your accounts may have it.`,
    );
  }
  return new GangwayError(
    'not_found',
    `There is no tool ${path.slice(0, 200)} that you may call in this way. Use one of the tools that you are offered.`,
  );
}

export function afterUntrusted(path: string): GangwayError {
  return new GangwayError(
    'forbidden',
    `${path.slice(0, 200)} did not run: policy refuses it once results from outside have been read. The user can ask for it in a new conversation.`,
  );
}

/** The person said no, or let a card lapse. */
export function declined(call: Call, message: string): GangwayError {
  call.auditOutcome = 'declined';
  return new GangwayError('forbidden', message);
}

export function assertNotStopped(call: Call): void {
  if (call.scope.signal?.aborted) throw stopped(call, false);
}

export function stopped(call: Call, sent: boolean): GangwayError {
  call.auditOutcome = 'cancelled';
  return sent
    ? new GangwayError(
        'outcome_unknown',
        'The call was stopped after it had been sent, so it may have run. Check before you repeat it.',
      )
    : new GangwayError('conflict', 'The call was stopped before it ran.');
}

/** The server ended a call because it was not offered a model. */
export function needsSampling({ displayName, sampling }: RuntimeConnector): GangwayError {
  const message = `${displayName} needs to prompt a model (sampling) for this tool. That takes "sampling: true" on its connector, and a re-export client that offers sampling.`;
  return new GangwayError('config_error', message, sampling ? { capability: 'sampling' } : {});
}
