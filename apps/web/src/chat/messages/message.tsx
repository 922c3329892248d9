import { ChevronRight } from 'lucide-react';
import { memo, type ReactNode } from 'react';
import { callsOf, type GangwayMessage, type GangwayPart, type Turn } from '#client/react';
import { Alert, Badge, CopyButton } from '../../ui/index.ts';
import { CardView } from '../cards/card-view.tsx';
import { FileList } from '../files/file-view.tsx';
import { Markdown } from '../markdown/markdown.tsx';
import { groupCalls } from './group-calls.ts';
import { Plan } from './plan.tsx';
import { NewAnswerButton, Revisable } from './revisable.tsx';
import { textOf } from './text-of.ts';
import { ToolCalls } from './tool-calls.tsx';
import './messages.css';

interface MessageProps {
  message: GangwayMessage;
  /** Given to the newest reply alone, so that earlier ones are not drawn again. */
  turn?: Turn;
}

export const Message = memo(function Message({ message, turn }: MessageProps): ReactNode {
  if (message.role === 'user') {
    return (
      <Revisable message={message}>
        <article className="user-message">
          <h2 className="visually-hidden">You</h2>
          <FileList files={message.parts.filter((part) => part.type === 'file')} />
          <p dir="auto">{textOf(message)}</p>
        </article>
      </Revisable>
    );
  }

  const { status, model, error } = message.metadata ?? {};
  const open = status === 'running' || status === 'waiting' || turn?.busy;
  const text = open ? '' : textOf(message);
  return (
    <article className="reply" aria-busy={turn?.busy && turn.cards.length === 0}>
      <h2 className="visually-hidden">Assistant</h2>
      {groupCalls(message.parts, callsOf(message, turn)).map((item) =>
        'calls' in item ? (
          <ToolCalls key={item.key} calls={item.calls} />
        ) : 'cards' in item ? (
          <CardView key={item.key} cards={item.cards} onAnswered={turn?.resume} />
        ) : (
          <Part key={item.key} part={item.part} turn={turn} />
        ),
      )}
      {error && !turn && <Alert tone="warning">{error.message}</Alert>}
      {!open && (
        <div className="reply-foot">
          {text && <CopyButton text={text} label="Copy answer" />}
          <NewAnswerButton reply={message} />
          {status === 'stopped' && <Badge>Stopped</Badge>}
          <span className="reply-model truncate">{model}</span>
        </div>
      )}
    </article>
  );
});

function Part({ part, turn }: { part: GangwayPart; turn?: Turn }): ReactNode {
  switch (part.type) {
    case 'text':
      return (
        <Markdown text={part.text} streaming={part.state === 'streaming' && turn?.busy === true} />
      );
    case 'reasoning':
      return (
        <details className="reasoning">
          <summary>
            <ChevronRight className="chevron" />
            Reasoning
          </summary>
          <p dir="auto">{part.text}</p>
        </details>
      );
    case 'data-plan':
      return <Plan items={part.data.items} />;
    case 'data-notice':
      return <Alert tone="warning">{part.data.message}</Alert>;
    default:
      return null;
  }
}
