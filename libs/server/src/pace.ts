/** What an organisation has begun in the present round of the event loop. */
interface Round {
  began: number;
  requests: number;
  waiting: (() => void)[];
}

const roundMs = 4;
/** For requests that arrive together, and so all pass before any has spent its time. */
const maxPerRound = 32;
const releasedPerRound = 2;
/** How long a round may be drawn out for connections that wait to be accepted. */
const acceptingMs = 20;

const rounds = new Map<string, Round>();
let accepted = false;
let endedAt = 0;

/**
 * Node accepts one connection in each round. While more may be waiting, bursts are held back to keep
 * rounds short, since anybody's connection can be behind hundreds of one organisation's.
 */
export function noteConnection(): void {
  accepted = true;
}

function nextRound(): void {
  const accepting = accepted && performance.now() - endedAt < acceptingMs;
  accepted = false;
  if (!accepting) {
    endedAt = performance.now();
    for (const [orgId, { waiting }] of rounds) {
      if (waiting.length === 0) rounds.delete(orgId);
      for (const begin of waiting.splice(0, releasedPerRound)) begin();
    }
  }
  if (rounds.size) setImmediate(nextRound);
}

/**
 * Spreads an organisation's burst of small requests over rounds of the event loop. Another's request
 * takes a dozen rounds, and would otherwise wait in each for all that the burst has set going.
 */
export function pace(orgId: string): Promise<void> | undefined {
  const round = rounds.get(orgId);
  if (!round) {
    const began = performance.now();
    if (rounds.size === 0) {
      endedAt = began;
      setImmediate(nextRound);
    }
    rounds.set(orgId, { began, requests: 1, waiting: [] });
    return undefined;
  }
  if (++round.requests <= maxPerRound && performance.now() - round.began < roundMs)
    return undefined;
  return new Promise((begin) => round.waiting.push(begin));
}
