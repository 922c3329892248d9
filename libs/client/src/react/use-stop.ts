import { useEffect, useEffectEvent, useState } from 'react';
import type { RuntimeClient } from '../runtime-client.ts';
import type { ChatHandle } from './chat-handle.ts';
import { type Exchange, isOpen } from './transcript.ts';

/** A stream that has not ended this long after a stop is taken to be lost. */
const patienceMs = 3000;

/** Remembers a stop until the turn has ended, since the request for it can be early, or be lost. */
export function useStop(
  client: RuntimeClient,
  chat: ChatHandle,
  { prompt, reply }: Exchange,
  streaming: boolean,
): { stopping: boolean; stop(): void } {
  const [wanted, setWanted] = useState<{ id?: string; streaming: boolean }>();
  // A request that begins after the stop is the person's own retry.
  if (wanted && wanted.streaming !== streaming)
    setWanted(streaming ? undefined : { ...wanted, streaming });
  const stopping = !!prompt && wanted?.id === prompt.id && (streaming || isOpen(reply));

  // The server cannot stop a turn that it has not begun, so it is asked again once it has.
  const running = reply?.metadata?.status === 'running';
  // If this fails, it is asked for again when the record is next read.
  const ask = useEffectEvent(() => client.stopTurn(chat.id, prompt?.id).catch(() => undefined));
  useEffect(() => {
    if (stopping) void ask();
  }, [stopping, running]);

  const { stop: stopListening } = chat;
  useEffect(() => {
    if (!stopping || !streaming) return;
    const timer = setTimeout(stopListening, patienceMs);
    return () => clearTimeout(timer);
  }, [stopping, streaming, stopListening]);

  return { stopping, stop: () => setWanted({ id: prompt?.id, streaming }) };
}
