import { useQuery } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { useParams } from 'react-router';
import { useWhenConnected } from '#client/react';
import { CardView } from '../chat/cards/card-view.tsx';
import { cardOutcome } from '../chat/cards/card-kinds.ts';
import { useRuntime } from '../runtime/runtime-provider.tsx';
import { Alert, Loaded } from '../ui/index.ts';
import { LinkedPage } from './linked-page.tsx';

export default function CardPage(): ReactNode {
  return (
    <LinkedPage title="A request for you">
      <LinkedCard id={useParams().id!} />
    </LinkedPage>
  );
}

function LinkedCard({ id }: { id: string }): ReactNode {
  const client = useRuntime();
  const query = useQuery({
    queryKey: ['card', id],
    queryFn: () => client.card(id),
    // Someone else may be deciding it.
    refetchInterval: ({ state: { data } }) => data?.state === 'pending' && 10_000,
  });
  const [connected, setConnected] = useState(false);
  useWhenConnected(client, query.data?.state === 'pending' ? [query.data] : [], () =>
    setConnected(true),
  );
  return (
    <Loaded query={query}>
      {(card) => {
        const state = connected ? 'accepted' : card.state;
        if (state === 'pending')
          return <CardView cards={[card]} place="run" onAnswered={() => query.refetch()} />;
        return (
          <Alert tone={state === 'accepted' ? 'success' : 'neutral'}>
            {cardOutcome(card, state)}. You can close this page and go back to where you were.
          </Alert>
        );
      }}
    </Loaded>
  );
}
