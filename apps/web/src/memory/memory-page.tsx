import { useMutation, useQuery } from '@tanstack/react-query';
import { Brain, Trash2 } from 'lucide-react';
import { useEffect, type ReactNode } from 'react';
import { useRuntime } from '../runtime/runtime-provider.tsx';
import { EmptyState, IconButton, Loaded, Page, Panel, Time, toastError } from '../ui/index.ts';
import { keepFocus } from '../ui/keep-focus.ts';

export default function MemoryPage(): ReactNode {
  const client = useRuntime();
  const query = useQuery({ queryKey: ['memories'], queryFn: () => client.memories() });
  const forget = useMutation({
    mutationFn: (id: string) => client.deleteMemory(id),
    onSuccess: () => query.refetch(),
    onError: toastError,
  });
  const count = query.data?.length;
  useEffect(() => {
    if (forget.submittedAt) keepFocus();
  }, [count, forget.submittedAt]);
  return (
    <Page
      narrow
      title="Memory"
      description="What the assistant has noted about you, and reads in every conversation in this project."
    >
      <Panel flush>
        <Loaded query={query} rows={3}>
          {(memories) =>
            memories.length === 0 ? (
              <EmptyState icon={Brain} title="Nothing remembered">
                Ask the assistant to remember something, and it will be listed here.
              </EmptyState>
            ) : (
              <ul className="plain-list item-list">
                {memories.map(({ id, text, createdAt }) => (
                  <li key={id}>
                    <div className="grow">
                      <p dir="auto">{text}</p>
                      <p className="muted small">
                        <Time value={createdAt} />
                      </p>
                    </div>
                    <IconButton
                      label={`Forget: ${text}`}
                      title="Forget"
                      icon={Trash2}
                      loading={forget.isPending && forget.variables === id}
                      onClick={() => forget.mutate(id)}
                    />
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
