import { CircleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import type { GangwayMessage } from '#client/react';
import { Button } from '../../ui/index.ts';
import { Message } from './message.tsx';

interface UnsentMessageProps {
  message: GangwayMessage;
  reason?: string;
  busy: boolean;
  onResend(): void;
  onDiscard(): void;
}

export function UnsentMessage(props: UnsentMessageProps): ReactNode {
  const { message, reason, busy, onResend, onDiscard } = props;
  const certain = message.metadata?.delivery === 'not_sent';
  return (
    <div className="unsent" data-tone={certain ? 'danger' : 'warning'}>
      <Message message={message} />
      <p role="alert">
        <CircleAlert />{' '}
        <strong>{certain ? 'Not sent' : 'Not sent, as far as this page knows'}</strong>
        {reason && <span className="muted">{reason}</span>}
      </p>
      <div className="row">
        {certain && (
          <Button size="small" variant="ghost" onClick={onDiscard}>
            Discard
          </Button>
        )}
        <Button size="small" disabled={busy} onClick={onResend}>
          Send again
        </Button>
      </div>
    </div>
  );
}
