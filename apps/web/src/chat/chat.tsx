import { ArrowDown, RotateCw } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { GangwayMessage } from '#client/react';
import type { AgentList, Conversation } from '#contracts';
import { ExternalTools } from '../connections/external-tools.tsx';
import { Alert, Button, IconButton, toastError } from '../ui/index.ts';
import { AgentMenu } from './agent-menu.tsx';
import { announcement } from './announcement.ts';
import { Composer } from './composer.tsx';
import { EarlierMessages } from './messages/earlier-messages.tsx';
import { Message } from './messages/message.tsx';
import { useConversation, type LiveConversation } from './use-conversation.ts';
import { useStickToBottom } from './use-stick-to-bottom.ts';
import { Welcome } from './welcome.tsx';
import './chat.css';

interface ChatProps {
  id: string;
  conversation: Conversation<GangwayMessage> | null;
  agentList: AgentList;
  defaultAgent?: string;
}

export function Chat({
  id,
  conversation,
  agentList,
  defaultAgent = 'analyst',
}: ChatProps): ReactNode {
  const { agents, suggestedPrompts } = agentList;
  const [agentName, setAgentName] = useState(conversation?.agent ?? defaultAgent);
  const agent = agents.find(({ name }) => name === agentName) ?? agents[0];
  const live = useConversation(id, conversation, agent?.name);
  const { messages, turn } = live;
  const { scrollerRef, atBottom, scrollToBottom } = useStickToBottom(messages.length > 0);

  function send(text: string, chosenAgent?: string): void {
    if (chosenAgent) setAgentName(chosenAgent);
    live.send(text, chosenAgent);
    scrollToBottom();
  }

  return (
    <div className="chat">
      <div className="chat-scroll" ref={scrollerRef}>
        <div className="chat-column transcript">
          {messages.length === 0 ? (
            <Welcome agent={agent} prompts={suggestedPrompts} onPick={send} />
          ) : (
            <h1 className="visually-hidden">Conversation</h1>
          )}
          {conversation?.nextCursor && <EarlierMessages id={id} cursor={conversation.nextCursor} />}
          {messages.map((message, index) => (
            <Message
              key={message.id}
              message={message}
              turn={index === messages.length - 1 ? turn : undefined}
            />
          ))}
          <TurnStatus {...live} />
        </div>
      </div>
      <div className="chat-column chat-foot">
        {!atBottom && (
          <IconButton
            className="jump"
            variant="secondary"
            label="Go to the end"
            icon={ArrowDown}
            onClick={scrollToBottom}
          />
        )}
        <Composer busy={turn.busy} onSend={send} onStop={() => turn.stop().catch(toastError)}>
          <ExternalTools agent={agent?.name} />
          {agent && agents.length > 1 && (
            <AgentMenu agents={agents} agent={agent} onChange={setAgentName} />
          )}
        </Composer>
        <p className="model-label truncate">{agent?.model && `Model: ${agent.model}`}</p>
      </div>
      <div className="visually-hidden" role="status">
        {announcement(messages.at(-1), turn)}
      </div>
    </div>
  );
}

function TurnStatus({ messages, turn, failure, retry }: LiveConversation): ReactNode {
  const last = messages.at(-1);
  if (failure) {
    return (
      <Alert
        tone="danger"
        action={
          <Button size="small" icon={RotateCw} onClick={retry}>
            Retry
          </Button>
        }
      >
        {failure}
      </Alert>
    );
  }
  if (turn.reconnecting) return <p className="working">Reconnecting…</p>;
  if (turn.cards.length > 0) return null;
  if (turn.busy)
    return last?.role === 'assistant' && last.parts.at(-1)?.type === 'text' ? null : (
      <p className="working">Working…</p>
    );
  if (last?.metadata?.status !== 'waiting') return null;
  return (
    <Alert
      action={
        <Button size="small" onClick={retry}>
          Continue
        </Button>
      }
    >
      This answer is paused.
    </Alert>
  );
}
