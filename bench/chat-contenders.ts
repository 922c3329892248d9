import { createTenant, fileAudit, type Gangway } from './gangway.ts';
import { type Contender, measure, type Pace, type Samples } from './measure.ts';
import { serve } from './processes.ts';
import { chat } from './requests.ts';
import { type WireFormat, workload } from './upstream/workload.ts';

export const streamText = 'AI SDK streamText';
export const peers = {
  '@openai/agents': 'peers/openai-agents.ts',
  [streamText]: 'peers/stream-text.ts',
};

export async function gangwayChats(
  name: string,
  gangway: Gangway,
  options: { format: WireFormat; toolLoading?: 'auto' },
): Promise<Contender> {
  const { project, users } = await createTenant(gangway, workload.chatsAtOnce, options);
  return {
    rows: {
      [`${name}, runtime`]: gangway.runtime,
      [`${name}, control plane`]: [gangway.stack.controlPlane.pid],
      [`${name}, all in`]: gangway.allIn,
    },
    act: (worker) => chat(users[worker]!),
    settle: () => fileAudit(project),
  };
}

export async function peerChats(
  cleanup: AsyncDisposableStack,
  [name, script]: [string, string],
  format: WireFormat,
  upstream: string,
): Promise<Contender> {
  const { url, pid } = await serve(cleanup, script, format, upstream);
  return { rows: { [name]: [pid] }, act: () => chat({ runtimeUrl: url, token: '' }) };
}

/** A message costs as much as a hundred calls, and takes two seconds. */
export function measureChats(contenders: Contender[], pace: Pace): Promise<Samples> {
  return measure(contenders, workload.chatsAtOnce, {
    ...pace,
    warmUps: pace.warmUps / 125,
    roundMs: 2 * pace.roundMs,
  });
}
