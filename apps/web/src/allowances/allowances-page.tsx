import { useMutation, useQuery } from '@tanstack/react-query';
import { ShieldCheck } from 'lucide-react';
import { useEffect, type ReactNode } from 'react';
import { Link } from 'react-router';
import { allowanceCovers, encode } from '#client';
import { useRuntime } from '../runtime/runtime-provider.tsx';
import { Button, EmptyState, Loaded, Page, Panel, Time, toastError } from '../ui/index.ts';
import { keepFocus } from '../ui/keep-focus.ts';

export default function AllowancesPage(): ReactNode {
  const client = useRuntime();
  // What was allowed a moment ago must be listed, so nothing is kept between visits.
  const query = useQuery({
    queryKey: ['allowances'],
    queryFn: () => client.allowances(),
    gcTime: 0,
  });
  const withdraw = useMutation({
    mutationFn: (id: string) => client.withdrawAllowance(id),
    onSettled: () => query.refetch(),
    onError: toastError,
  });
  const count = query.data?.length;
  useEffect(() => {
    if (withdraw.submittedAt) keepFocus();
  }, [count, withdraw.submittedAt]);
  return (
    <Page
      narrow
      title="Allowances"
      description="What the assistant may do in this project without asking you again. One lapses when its tool or your account there changes."
    >
      <Panel flush>
        <Loaded query={query} rows={3}>
          {(allowances) =>
            allowances.length === 0 ? (
              <EmptyState icon={ShieldCheck} title="No allowances">
                Choose “Allow for this chat” or “Always allow” on a request, and it will be listed
                here.
              </EmptyState>
            ) : (
              <ul className="plain-list item-list">
                {allowances.map(({ id, conversation, createdAt, ...terms }) => (
                  <li key={id}>
                    <div className="grow">
                      <p>{allowanceCovers(terms)}</p>
                      <p className="muted small">
                        {conversation ? (
                          <Link to={encode`/c/${conversation}`}>In one chat</Link>
                        ) : (
                          'Always'
                        )}
                        {' · '}
                        <Time value={createdAt} />
                      </p>
                    </div>
                    <Button
                      size="small"
                      aria-label={`Withdraw: ${allowanceCovers(terms)}`}
                      loading={withdraw.isPending && withdraw.variables === id}
                      onClick={() => withdraw.mutate(id)}
                    >
                      Withdraw
                    </Button>
                  </li>
                ))}
              </ul>
            )
          }
        </Loaded>
      </Panel>
    </Page>
  );
}
