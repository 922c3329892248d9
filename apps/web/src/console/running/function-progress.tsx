import { useQuery } from '@tanstack/react-query';
import { useEffect, useEffectEvent, useState, type ReactNode } from 'react';
import { GangwayError, replyJson } from '#client';
import type { FunctionResult, JsonObject } from '#contracts';
import { CardView } from '../../chat/cards/card-view.tsx';
import { ToolResultView } from '../../chat/messages/tool-result.tsx';
import { useRuntime } from '../../runtime/runtime-provider.tsx';
import { useSession } from '../../session/session.tsx';
import { Alert, Button, CodeBlock, toastError } from '../../ui/index.ts';
import { useRead } from '../api/graphql.ts';
import { runStates } from '../flows/steps.tsx';
import { AuditRecordsDocument } from '../generated/operations.ts';
import { StateBadge } from '../parts/display.tsx';
import { milliseconds } from '../parts/text.ts';

interface FunctionProgressProps {
  name: string;
  /** Its key, by which it goes on after a card and repeats no call, and its request ID. */
  id: string;
  input: JsonObject;
}

export function FunctionProgress({ name, id, input }: FunctionProgressProps): ReactNode {
  const client = useRuntime();
  const path = `/lib/${name}`;
  const [pass, setPass] = useState(0);
  const goOn = (): void => setPass(pass + 1);
  const { data: result, error } = useQuery({
    queryKey: ['invoke', id, pass],
    staleTime: 'static',
    retry: false,
    queryFn: async () => {
      const headers = { 'idempotency-key': id, 'x-request-id': id };
      const body = { path, arguments: input };
      return replyJson<FunctionResult>(
        await client.request('/v1/invoke', { method: 'POST', headers, body }),
      );
    },
  });
  const { accountId, cardId, connector, retryAfterSeconds } =
    error instanceof GangwayError ? error.details : {};
  const code = error instanceof GangwayError && error.code;
  const toConnect = code === 'authorization_required' && connector;
  // A server that has had its answer is still at work.
  const stillRunning = code === 'conflict' && retryAfterSeconds !== undefined;
  useEffect(() => {
    if (!stillRunning) return;
    const timer = setTimeout(() => setPass((before) => before + 1), 1000);
    return () => clearTimeout(timer);
  }, [stillRunning, pass]);

  const failure = !cardId && !toConnect && !stillRunning && error;
  const ended = result?.isError || failure ? 'failed' : result && 'done';
  const status = ended ?? (cardId || toConnect ? 'waiting' : 'running');
  return (
    <section className="stack" aria-label="Run">
      <div className="row">
        <strong>{path}</strong>
        <span role="status">
          <StateBadge states={runStates} state={status} />
        </span>
      </div>
      <InnerCalls requestId={id} path={path} ended={Boolean(ended)} />
      {cardId && <AwaitedCard key={cardId} id={cardId} onSettled={goOn} />}
      {toConnect && (
        <Alert
          tone="accent"
          action={
            <Button
              size="small"
              onClick={() =>
                client.connect(toConnect, { account: accountId }).then(goOn, toastError)
              }
            >
              Connect
            </Button>
          }
        >
          It needs your account at {toConnect}, and then goes on by itself.
        </Alert>
      )}
      {failure && <Alert tone="danger">{failure.message}</Alert>}
      {result?.logs?.length ? (
        <CodeBlock wrap label="Printed" code={result.logs.join('\n')} />
      ) : null}
      {result && <ToolResultView result={result} />}
    </section>
  );
}

/** It may also be answered elsewhere, or expire. */
function AwaitedCard({ id, onSettled }: { id: string; onSettled: () => void }): ReactNode {
  const client = useRuntime();
  const query = useQuery({
    queryKey: ['card', id],
    queryFn: () => client.card(id),
    refetchInterval: 2000,
  });
  const card = query.data;
  const settled = card !== undefined && card.state !== 'pending';
  const settle = useEffectEvent(onSettled);
  useEffect(() => {
    if (settled) settle();
  }, [settled]);
  if (!card) return query.error && <Alert tone="danger">{query.error.message}</Alert>;
  return <CardView cards={[card]} place="run" onAnswered={() => query.refetch()} />;
}

const outcomes: Record<string, string> = {
  ok: 'Done',
  tool_error: 'Gave an error',
  approval_required: 'Asked first',
  authorization_required: 'Needed an account',
};

/** The function's own calls, as they reach the audit log. */
function InnerCalls(props: { requestId: string; path: string; ended: boolean }): ReactNode {
  const { requestId, path, ended } = props;
  const { user, mockUser } = useSession();
  // An hour back, as this clock may be off.
  const [from] = useState(() => new Date(Date.now() - 3_600_000).toISOString());
  const [settling, setSettling] = useState(true);
  // Runtimes write records in batches, so the last come after the result.
  useEffect(() => {
    const timer = ended ? setTimeout(() => setSettling(false), 5000) : undefined;
    return () => clearTimeout(timer);
  }, [ended]);
  const { data } = useRead(
    AuditRecordsDocument,
    { filter: { type: 'call', actor: (mockUser ?? user).email, from }, withArguments: false },
    { pollWhile: () => settling },
  );
  const calls = (data?.records.nodes ?? [])
    .filter((record) => record.requestId === requestId && record.target !== path)
    .reverse();
  if (calls.length === 0) return null;
  return (
    <ol className="plain-list timeline" aria-label="Its latest calls">
      {calls.map(({ id, target, outcome, durationMs }) => (
        <li key={id} className="row">
          <code>{target}</code>
          <span className="muted small">
            {outcomes[outcome] ?? outcome.replaceAll('_', ' ')}
            {outcome === 'ok' && ` in ${milliseconds(durationMs)}`}
          </span>
        </li>
      ))}
    </ol>
  );
}
