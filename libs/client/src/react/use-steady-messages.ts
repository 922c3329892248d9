import { useEffect, useState } from 'react';
import type { ChatHandle } from './chat-handle.ts';
import type { GangwayMessage } from './messages.ts';
import { steadied } from './transcript.ts';

/** The messages to show. Between requests `useChat` is given them too, so that it loses none. */
export function useSteadyMessages(chat: ChatHandle, streaming: boolean): GangwayMessage[] {
  const { messages: source, setMessages } = chat;
  const [last, setLast] = useState(() => ({
    source,
    streaming,
    steady: steadied(source, [], streaming),
  }));
  let { steady } = last;
  if (last.source !== source || last.streaming !== streaming) {
    steady = steadied(source, steady, streaming);
    setLast({ source, streaming, steady });
  }

  useEffect(() => {
    if (!streaming && steady !== source) setMessages((now) => (now === source ? steady : now));
  }, [streaming, steady, source, setMessages]);
  return steady;
}
