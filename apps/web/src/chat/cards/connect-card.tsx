import { Plug } from 'lucide-react';
import type { ReactNode } from 'react';
import type { ConnectRequest } from '#contracts';
import { Button, CodeBlock } from '../../ui/index.ts';
import { AnswerButton } from './answer-button.tsx';
import type { CardBodyProps, CardKind } from './card-kind.ts';

const nameOf = ({ displayName, account }: ConnectRequest): string =>
  account ? `${displayName} (${account})` : displayName;

export const connectCard: CardKind<ConnectRequest> = {
  icon: Plug,
  tone: 'accent',
  title(request) {
    const { reason } = request;
    if (reason === 'more_access') return `${nameOf(request)} needs more access`;
    return `${reason === 'needs_reconnect' ? 'Reconnect' : 'Connect'} ${nameOf(request)}`;
  },
  accepted: (request) => `Connected to ${nameOf(request)}`,
  subject: (request) => `Request to connect ${nameOf(request)}`,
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
