import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import type { GangwayMessage } from '#client/react';
import { useRuntime } from '../../runtime/runtime-provider.tsx';
import { Button, toastError } from '../../ui/index.ts';
import { Message } from './message.tsx';

/** The messages before a cursor, read on request, in a conversation too long for one reply. */
export function EarlierMessages({ id, cursor }: { id: string; cursor: string }): ReactNode {
  const client = useRuntime();
  const { data, mutate, isPending } = useMutation({
    mutationFn: () => client.conversation<GangwayMessage>(id, cursor),
    onError: toastError,
  });
  if (!data) {
    return (
      <Button size="small" loading={isPending} onClick={() => mutate()}>
        Show earlier messages
      </Button>
    );
  }
  return (
    <>
      {data.nextCursor && <EarlierMessages id={id} cursor={data.nextCursor} />}
      {data.messages.map((message) => (
        <Message key={message.id} message={message} />
      ))}
    </>
  );
}
