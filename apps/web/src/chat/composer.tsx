import { ArrowUp, Square } from 'lucide-react';
import { useEffect, useRef, useState, type KeyboardEvent, type ReactNode } from 'react';
import { useDrafts } from '../runtime/runtime-provider.tsx';
import { IconButton } from '../ui/index.ts';

/** On a touch screen focus raises the keyboard, and in a frame it is the host page's to give. */
const takesFocus = matchMedia('(pointer: fine)').matches && self === top;

interface ComposerProps {
  /** The name under which what is typed is kept. */
  draft: string;
  busy: boolean;
  onSend(text: string): void;
  onStop(): void;
  /** Controls beside the send button. */
  children: ReactNode;
}

export function Composer({ draft, busy, onSend, onStop, children }: ComposerProps): ReactNode {
  const drafts = useDrafts();
  const [text, setText] = useState(() => drafts.get(draft));
  // A new chat gets its address while the next message may be half written, which moves with it.
  const savedAs = useRef(draft);
  useEffect(() => {
    if (savedAs.current !== draft) drafts.set(savedAs.current, '');
    drafts.set((savedAs.current = draft), text);
  }, [drafts, draft, text]);
  const message = text.trim();

  // The chat can finish loading after the user has opened a menu, which losing the focus would close.
  const field = useRef<HTMLTextAreaElement>(null);
  useEffect(() => {
    if (takesFocus && !document.querySelector('[role=menu], [role=dialog]')) field.current?.focus();
  }, []);

  function send(): void {
    if (busy || !message) return;
    onSend(message);
    setText('');
  }

  function onKeyDown(event: KeyboardEvent): void {
    // Enter also confirms a word in an input method, which Safari reports only by key code 229.
    if (
      event.key !== 'Enter' ||
      event.shiftKey ||
      event.nativeEvent.isComposing ||
      event.keyCode === 229
    )
      return;
    event.preventDefault();
    send();
  }

  return (
    <div className="composer">
      <div className="composer-text" data-text={text}>
        <textarea
          ref={field}
          aria-label="Message"
          placeholder="Ask anything"
          dir="auto"
          rows={1}
          enterKeyHint="send"
          value={text}
          onChange={(event) => setText(event.target.value)}
          onKeyDown={onKeyDown}
        />
      </div>
      <div className="composer-controls">
        {children}
        {busy ? (
          <IconButton
            className="composer-action stop"
            variant="primary"
            label="Stop"
            icon={Square}
            // Stop takes the place of Send, and so gets the second half of a double click.
            onClick={({ detail }) => detail < 2 && onStop()}
          />
        ) : (
          <IconButton
            className="composer-action"
            variant="primary"
            label="Send"
            icon={ArrowUp}
            disabled={!message}
            onClick={send}
          />
        )}
      </div>
    </div>
  );
}
