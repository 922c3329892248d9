import type { FileUIPart } from 'ai';
import { ArrowUp, Square } from 'lucide-react';
import {
  useEffect,
  useRef,
  useState,
  type ClipboardEvent,
  type KeyboardEvent,
  type ReactNode,
} from 'react';
import { useDrafts } from '../runtime/runtime-provider.tsx';
import type { Agent } from '../runtime/use-agents.ts';
import { IconButton } from '../ui/index.ts';
import { AttachButton, ChosenFileList } from './files/chosen-files.tsx';
import { useChosenFiles } from './files/use-chosen-files.ts';

/** On a touch screen focus raises the keyboard, and in a frame it is the host page's to give. */
const takesFocus = matchMedia('(pointer: fine)').matches && self === top;

interface ComposerProps {
  /** The name under which what is typed is kept. */
  draft: string;
  busy: boolean;
  agent?: Agent;
  onSend(text: string, files: FileUIPart[]): void;
  onStop(): void;
  /** Controls beside the send button. */
  children: ReactNode;
}

export function Composer({
  draft,
  busy,
  agent,
  onSend,
  onStop,
  children,
}: ComposerProps): ReactNode {
  const drafts = useDrafts();
  const [text, setText] = useState(() => drafts.get(draft));
  // A new chat gets its address while the next message may be half written, which moves with it.
  const savedAs = useRef(draft);
  useEffect(() => {
    if (savedAs.current !== draft) drafts.set(savedAs.current, '');
    drafts.set((savedAs.current = draft), text);
  }, [drafts, draft, text]);
  const message = text.trim();
  const chosen = useChosenFiles(agent);
  const isReady = (message || chosen.files.length > 0) && !chosen.preparing && !chosen.obstacle;

  // The chat can finish loading after the user has opened a menu, which losing the focus would close.
  const field = useRef<HTMLTextAreaElement>(null);
  useEffect(() => {
    if (takesFocus && !document.querySelector('[role=menu], [role=dialog]')) field.current?.focus();
  }, []);

  function send(): void {
    if (busy || !isReady) return;
    onSend(
      message,
      chosen.files.map(({ bytes, ...part }) => part),
    );
    setText('');
    chosen.clear();
  }

  function onPaste(event: ClipboardEvent): void {
    const { files, types } = event.clipboardData;
    // Spreadsheets and word processors put a picture of the text beside the text itself.
    if (files.length === 0 || (types.includes('text/html') && types.includes('text/plain'))) return;
    event.preventDefault();
    chosen.add(files);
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
      <ChosenFileList chosen={chosen} />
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
          onPaste={onPaste}
        />
      </div>
      <div className="composer-controls">
        {agent?.attachments?.kinds.length !== 0 && <AttachButton chosen={chosen} />}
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
            disabled={!isReady}
            onClick={send}
          />
        )}
      </div>
    </div>
  );
}
