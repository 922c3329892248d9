import { plainWays } from '../call-ways.ts';
import { compareCalls, type Peer, type StartPeers } from '../calls.ts';
import type { Benchmark } from '../report.ts';
import { legacyRevision } from '../upstream/workload.ts';
import { startContextForge } from './context-forge.ts';
import { startFastMcp } from './fastmcp.ts';
import { startLiteLlmGateway } from './litellm.ts';

const peers: StartPeers = async (cleanup, server) => {
  const started: Peer[] = [];
  for (const start of [startFastMcp, startLiteLlmGateway, startContextForge]) {
    started.push(...(await start(cleanup, server)));
  }
  return started;
};

/**
 * CPU per tool call beside the gateways that are written in Python. Replies in JSON are the cheaper
 * for them. They are slow enough that everyone's warm-up is short, which only Gangway's code feels.
 */
export const gatewaysBenchmark: Benchmark = (pace) =>
  compareCalls(
    { revision: legacyRevision, ways: { json: plainWays }, peers, note: 'beside Python' },
    { ...pace, warmUps: pace.warmUps / 10 },
  );
