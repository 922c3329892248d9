import { RotateCw } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Turn } from '#client/react';
import { Alert, Button } from '../ui/index.ts';

/** The line under the newest reply. */
export function TurnStatus({ turn }: { turn: Turn }): ReactNode {
  const { reply, error, busy, cards } = turn;
  if (turn.deleted) return <Alert tone="warning">This conversation was deleted.</Alert>;
  if (error) {
    return (
      <Alert
        tone="danger"
        action={
          <Button size="small" icon={RotateCw} onClick={turn.retry}>
            Retry
          </Button>
        }
      >
        {error.message}
      </Alert>
    );
  }
  if (turn.reconnecting)
    return <p className="working">Reconnecting{turn.stopping && ' to stop the answer'}…</p>;
  if (turn.stopping) return <p className="working">Stopping…</p>;
  if (cards.length > 0) return null;
  if (busy)
    return reply?.parts.at(-1)?.type === 'text' ? null : <p className="working">Working…</p>;
  if (reply?.metadata?.status !== 'waiting') return null;
  return (
    <Alert
      action={
        <Button size="small" onClick={turn.resume}>
          Continue
        </Button>
      }
    >
      This answer is paused.
    </Alert>
  );
}
