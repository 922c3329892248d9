import { Plug } from 'lucide-react';
import type { ReactNode } from 'react';
import type { ConnectRequest } from '#contracts';
import { Button, CodeBlock } from '../../ui/index.ts';
import { AnswerButton } from './answer-button.tsx';
import type { CardBodyProps, CardKind } from './card-kind.ts';

export const connectCard: CardKind<ConnectRequest> = {
  icon: Plug,
  tone: 'accent',
  title({ reason, displayName }) {
    if (reason === 'more_access') return `${displayName} needs more access`;
    return `${reason === 'needs_reconnect' ? 'Reconnect' : 'Connect'} ${displayName}`;
  },
  accepted: ({ displayName }) => `Connected to ${displayName}`,
  subject: ({ displayName }) => `Request to connect ${displayName}`,
  Body: ConnectBody,
};

const connectReasons = {
  not_connected:
    'Sign in so that the assistant can use it as you. The answer then goes on by itself.',
  needs_reconnect: 'Your sign-in has ended. Sign in again and the answer goes on by itself.',
  more_access: 'This step needs permissions that you have not given yet.',
};

function ConnectBody({ card, controls }: CardBodyProps<ConnectRequest>): ReactNode {
  const action = card.reason === 'more_access' ? 'Grant access' : 'Connect';
  return (
    <>
      <p className="muted" role="status">
        {controls.connecting
          ? 'Finish signing in in the other window.'
          : connectReasons[card.reason]}
      </p>
      {card.scopes?.length ? (
        <CodeBlock wrap label="Permissions" code={card.scopes.join('\n')} />
      ) : null}
      <div className="row">
        <Button variant={controls.connecting ? 'secondary' : 'primary'} onClick={controls.connect}>
          {controls.connecting ? 'Open the window again' : action}
        </Button>
        <AnswerButton action="dismiss" controls={controls} />
      </div>
    </>
  );
}
