import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { encode, replyJson } from '#client';
import type { FlowRun, JsonObject } from '#contracts';
import { CardView } from '../../chat/cards/card-view.tsx';
import { useRuntime } from '../../runtime/runtime-provider.tsx';
import { Alert, LoadingState } from '../../ui/index.ts';
import { isOpen, runStates, type Step, Steps } from '../flows/steps.tsx';
import { ActionButton } from '../parts/actions.tsx';
import { StateBadge } from '../parts/display.tsx';

interface FlowProgressProps {
  name: string;
  /** Its key, so that the request starts one run however often it is sent. */
  id: string;
  input: JsonObject;
  /** The flow's `steps`. */
  plan: JsonObject[];
}

export function FlowProgress({ name, id, input, plan }: FlowProgressProps): ReactNode {
  const client = useRuntime();
  const runs = encode`/v1/flows/${name}/runs`;
  const started = useQuery({
    queryKey: ['start', id],
    staleTime: 'static',
    retry: false,
    queryFn: async () => {
      const request = { method: 'POST', headers: { 'idempotency-key': id }, body: { input } };
      return replyJson<FlowRun>(await client.request(runs, request));
    },
  });
  const path = `${runs}/${started.data?.id}`;
  const followed = useQuery({
    queryKey: ['run', id],
    enabled: started.isSuccess,
    queryFn: async () => replyJson<FlowRun>(await client.request(path)),
    refetchInterval: ({ state: { data } }) => (!data || isOpen(data.status)) && 700,
  });
  const run = followed.data ?? started.data;
  const error = started.error ?? followed.error;
  if (!run) return error ? <Alert tone="danger">{error.message}</Alert> : <LoadingState rows={2} />;

  const cards = run.cards.map((card) => (
    <CardView key={card.id} cards={[card]} place="run" onAnswered={() => followed.refetch()} />
  ));
  const callsOf = (step?: JsonObject): string | undefined =>
    step && String(step.tool ?? `agent ${step.agent}`);
  const ended = new Set(run.steps.map((step) => step.id));
  const rest = plan.filter((step) => !ended.has(String(step.id)));
  const inStep = isOpen(run.status) || run.status === 'stopped';
  const steps: Step[] = [
    ...run.steps.map((step) => ({
      ...step,
      calls: callsOf(plan.find((one) => String(one.id) === step.id)),
    })),
    ...rest.map((step, index) => ({
      id: String(step.id),
      calls: callsOf(step),
      ...(index === 0 && inStep ? { status: run.status, cards } : { status: 'ahead' }),
    })),
  ];

  return (
    <section className="stack" aria-label="Run">
      <div className="row">
        <strong>Run {run.id.slice(-8)}</strong>
        <span role="status" className="grow">
          <StateBadge states={runStates} state={run.status} />
        </span>
        {isOpen(run.status) && (
          <ActionButton
            size="small"
            action={() => client.request(`${path}/stop`, { method: 'POST' })}
          >
            Stop
          </ActionButton>
        )}
      </div>
      <Steps steps={steps} />
      {rest.length === 0 && cards}
      {run.error && !run.steps.at(-1)?.error && <Alert tone="danger">{run.error.message}</Alert>}
      {error && <Alert tone="warning">This may be out of date. {error.message}</Alert>}
      {isOpen(run.status) && (
        <p className="muted small">The run goes on if you close this, and shows under Runs.</p>
      )}
    </section>
  );
}
