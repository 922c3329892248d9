import type { DynamicToolUIPart } from 'ai';
import type { ChatDataParts, ToolResult } from '#contracts';
import type { GangwayMessage } from './messages.ts';
import type { Turn } from './use-turn.ts';

/** `unknown` lasts while the page is out of touch with the server. */
export type CallState = ChatDataParts['call']['state'] | 'unknown';

export const callLabels: Record<CallState, string> = {
  running: 'Running',
  waiting: 'Waiting',
  unknown: 'Not known yet',
  done: 'Done',
  failed: 'Failed',
  declined: 'Declined',
  not_sent: 'Not sent',
  may_have_run: 'May have run',
};

export interface Call {
  part: DynamicToolUIPart;
  /** Absent where the model named no tool that exists, or searched for one. */
  about?: ChatDataParts['call'];
  state: CallState;
}

function stateOf({ part, about }: Omit<Call, 'state'>, turn?: Turn): CallState {
  if (about && about.state !== 'running' && about.state !== 'waiting') return about.state;
  if (part.state === 'output-error') return 'not_sent';
  if (part.state === 'output-available')
    return (part.output as ToolResult).isError ? 'failed' : 'done';
  if (!turn || turn.reconnecting || turn.error) return 'unknown';
  if (!turn.busy) return 'waiting';
  // Until a resumed turn is heard from, any of its calls may have been sent.
  return turn.reply?.metadata?.status === 'running' ? (about?.state ?? 'running') : 'running';
}

/** The tool calls of a message, each with how it stands. */
export function callsOf({ id, parts }: GangwayMessage, turn?: Turn): Call[] {
  const abouts = new Map(
    parts.flatMap((part) => (part.type === 'data-call' ? [[part.data.toolCallId, part.data]] : [])),
  );
  const own = turn?.reply?.id === id ? turn : undefined;
  return parts
    .filter((part) => part.type === 'dynamic-tool')
    .map((part) => ({ part, about: abouts.get(part.toolCallId) }))
    .map((call) => ({ ...call, state: stateOf(call, own) }));
}
