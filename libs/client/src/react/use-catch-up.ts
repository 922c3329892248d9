import { useEffect, useEffectEvent, useReducer, useRef, useState } from 'react';
import { cardLifeMs } from '#contracts';
import { isPassing } from '../http.ts';

const retryDelaysMs = [300, 1000, 2000, 4000];
const pollMs = 3000;
/** A tab that is left open then asks seldom, and stops once its cards have expired. */
const watchMs = cardLifeMs + 2 * pollMs;
const seldomMs = 30_000;

export interface CatchUpPlan {
  /** A reading that began in another phase is dropped, since what the page has may be newer. */
  phase: string;
  /** `behind` reads until it is no longer so. `watching` looks now and then, in a visible tab. */
  need: 'none' | 'watching' | 'behind';
  /** When the last open card expires, in milliseconds since the epoch. */
  cardsEnd: number;
  read(signal: AbortSignal): Promise<void>;
}

export interface CatchUp {
  /** Reads at once. */
  now(): void;
  /** Has the next reading after a loss come soon, whatever was tried before. */
  forgetAttempts(): void;
  /** Why the last reading failed, where another would fail too. */
  error?: Error;
}

/** Decides when the server's record is read: as planned, and whenever the person comes back. */
export function useCatchUp({ phase, need, cardsEnd, read }: CatchUpPlan): CatchUp {
  const [asked, now] = useReducer((count: number) => count + 1, 0);
  const answered = useRef(0);
  const attempts = useRef(0);
  const [refusal, setRefusal] = useState<{ occasion: string; error: Error }>();
  const occasion = `${phase} ${asked}`;
  const error = refusal?.occasion === occasion ? refusal.error : undefined;
  const readLatest = useEffectEvent(read);

  useEffect(() => {
    const listening = new AbortController();
    const onReturn = (): void => void (document.hidden || now());
    addEventListener('focus', onReturn, { signal: listening.signal });
    addEventListener('online', () => now(), { signal: listening.signal });
    document.addEventListener('visibilitychange', onReturn, { signal: listening.signal });
    return () => listening.abort();
  }, []);

  useEffect(() => {
    if (error) return;
    const ended = new AbortController();
    const { signal } = ended;
    let timer: ReturnType<typeof setTimeout> | undefined;
    const watchUntil = Date.now() + watchMs;
    const isOwed = (): boolean => need === 'behind' || answered.current !== asked;

    function plan(): void {
      if (signal.aborted) return;
      if (isOwed()) timer = setTimeout(attempt, retryDelaysMs[attempts.current] ?? 5000);
      else if (need === 'watching' && Date.now() < Math.max(watchUntil, cardsEnd + seldomMs)) {
        const delayMs = Date.now() < watchUntil ? pollMs : seldomMs;
        timer = setTimeout(() => (document.hidden ? plan() : attempt()), delayMs);
      }
    }
    async function attempt(): Promise<void> {
      if (isOwed()) attempts.current++;
      try {
        await readLatest(signal);
        answered.current = asked;
      } catch (error) {
        if (!signal.aborted && !isPassing(error))
          return setRefusal({ occasion, error: error as Error });
      }
      plan();
    }

    if (answered.current === asked) plan();
    else timer = setTimeout(attempt);
    return () => {
      ended.abort();
      clearTimeout(timer);
    };
  }, [occasion, asked, need, cardsEnd, error]);

  return { now, forgetAttempts: () => void (attempts.current = 0), error };
}
