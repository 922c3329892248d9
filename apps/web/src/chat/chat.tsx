import type { FileUIPart } from 'ai';
import { ArrowDown } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useParams } from 'react-router';
import type { GangwayMessage } from '#client/react';
import type { AgentList, Conversation } from '#contracts';
import { ExternalTools } from '../connections/external-tools.tsx';
import { draftNames } from '../ui/drafts.ts';
import { Alert, Button, IconButton } from '../ui/index.ts';
import { AgentMenu } from './agent-menu.tsx';
import { announcement } from './announcement.ts';
import { Composer } from './composer.tsx';
import { EarlierMessages } from './messages/earlier-messages.tsx';
import { Message } from './messages/message.tsx';
import { RevisingContext } from './messages/revisable.tsx';
import { UnsentMessage } from './messages/unsent-message.tsx';
import { TurnStatus } from './turn-status.tsx';
import { useConversation } from './use-conversation.ts';
import { useStickToBottom } from './use-stick-to-bottom.ts';
import { useVersions } from './use-versions.ts';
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
  const { turn } = live;
  const versions = useVersions(id, conversation, live);
  const { messages, cursor } = versions;
  const { scrollerRef, atBottom, scrollToBottom } = useStickToBottom(messages.length > 0);

  const draft = draftNames.composer(useParams().id);

  function send(text: string, chosenAgent?: string, files?: FileUIPart[]): void {
    if (chosenAgent) setAgentName(chosenAgent);
    versions.adopt();
    live.send(text, chosenAgent, files);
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
          {cursor && <EarlierMessages key={cursor} id={id} cursor={cursor} />}
          <RevisingContext value={versions}>
            {messages.map((message) =>
              message.metadata?.delivery ? (
                <UnsentMessage
                  key={message.id}
                  message={message}
                  reason={message === messages.at(-1) ? live.refusal : undefined}
                  busy={turn.busy}
                  onResend={() => turn.resend(message.id)}
                  onDiscard={() => live.discard(message.id)}
                />
              ) : (
                <Message
                  key={message.id}
                  message={message}
                  turn={message === turn.reply ? turn : undefined}
                />
              ),
            )}
          </RevisingContext>
          {versions.isEarlier ? (
            <Alert
              action={
                <Button size="small" onClick={versions.showLatest}>
                  Back to the latest
                </Button>
              }
            >
              This is another version of the conversation. A new message goes on from here.
            </Alert>
          ) : (
            <TurnStatus turn={turn} />
          )}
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
        <Composer
          draft={draft}
          busy={turn.busy}
          agent={agent}
          onSend={(text, files) => send(text, undefined, files)}
          onStop={turn.stop}
        >
          <ExternalTools agent={agent?.name} />
          {agent && agents.length > 1 && (
            <AgentMenu agents={agents} agent={agent} onChange={setAgentName} />
          )}
        </Composer>
        <p className="model-label truncate">{agent?.model && `Model: ${agent.model}`}</p>
      </div>
      <div className="visually-hidden" role="status">
        {announcement(turn)}
      </div>
    </div>
  );
}
