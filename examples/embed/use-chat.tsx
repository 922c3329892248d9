import { useChat } from '@ai-sdk/react';
import { RuntimeClient } from 'gangway/client';
import { GangwayTransport, TurnCards, useTurn, type GangwayMessage } from 'gangway/react';
import type { ReactNode } from 'react';
import { createRoot } from 'react-dom/client';

const client = new RuntimeClient({
  getToken: async () => (await fetch('/api/gangway-token', { method: 'POST' })).json(),
});
const transport = new GangwayTransport(client);

function Assistant(): ReactNode {
  const chat = useChat<GangwayMessage>({ transport });
  const turn = useTurn(client, chat);
  return (
    <div className="own-chat">
      <div className="messages">
        {turn.messages.map(({ id, role, parts, metadata }) => (
          <p key={id} className={role}>
            {parts.map((part) => (part.type === 'text' ? part.text : null))}
            {metadata?.delivery && <strong> (not sent)</strong>}
          </p>
        ))}
        <TurnCards client={client} turn={turn} />
        {turn.reconnecting && <p role="status">Reconnecting…</p>}
        {chat.error && !turn.busy && <p role="alert">{chat.error.message}</p>}
      </div>
      <form action={(form) => void chat.sendMessage({ text: String(form.get('text')) })}>
        <input
          name="text"
          aria-label="Message"
          placeholder="What are my open issues?"
          autoComplete="off"
          required
        />
        <button disabled={turn.busy}>Send</button>
      </form>
    </div>
  );
}

createRoot(document.getElementById('assistant')!).render(<Assistant />);
