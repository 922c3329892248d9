import { useRef, useState } from 'react';
import type { ConnectOptions, RuntimeClient } from '../runtime-client.ts';

export interface Connecting {
  /** Opens the popup, in place of any earlier one. Call it straight from a click. */
  start(): void;
  /** Whether the user is away in the popup. */
  waiting: boolean;
  error?: Error;
}

/** An attempt outlives its component, so that closing a popover does not end a sign-in. */
export function useConnect(
  client: RuntimeClient,
  slug: string,
  which?: Pick<ConnectOptions, 'account' | 'add'>,
): Connecting {
  const [state, setState] = useState<Omit<Connecting, 'start'>>({ waiting: false });
  const attempt = useRef<AbortController>(undefined);

  function start(): void {
    attempt.current?.abort();
    const { signal } = (attempt.current = new AbortController());
    const end = (error?: Error): void => {
      if (!signal.aborted) setState({ waiting: false, error });
    };
    setState({ waiting: true });
    client.connect(slug, { ...which, signal, onWindowGone: end }).then(() => end(), end);
  }

  return { ...state, start };
}
