import { ChevronLeft, ChevronRight, Pencil, RefreshCw } from 'lucide-react';
import { createContext, use, useState, type ReactNode } from 'react';
import type { GangwayMessage, GangwayPart } from '#client/react';
import { promptId } from '#contracts';
import { Button, IconButton, Textarea } from '../../ui/index.ts';
import { keepFocus } from '../../ui/keep-focus.ts';
import { FileList } from '../files/file-view.tsx';
import { textOf } from './text-of.ts';

/** What can be done with a stored message. */
export interface Revising {
  /** Nothing can while an answer is on its way. */
  busy: boolean;
  revise(messageId: string, parts?: GangwayPart[]): void;
  show(messageId: string): void;
}

/** Only the buttons read it, so that a streaming answer does not draw every message again. */
export const RevisingContext = createContext<Revising | undefined>(undefined);

interface RevisableProps {
  message: GangwayMessage;
  /** The message as it is shown while it is not being edited. */
  children: ReactNode;
}

/** A user's message, with the means to edit it and to reach its other versions. */
export function Revisable({ message, children }: RevisableProps): ReactNode {
  const revising = use(RevisingContext);
  const [draft, setDraft] = useState<string>();
  if (!revising || message.metadata?.delivery) return children;
  const { busy } = revising;

  if (draft === undefined) {
    return (
      <div className="revisable">
        {children}
        <div className="revisable-foot">
          <IconButton
            size="small"
            label="Edit message"
            icon={Pencil}
            disabled={busy}
            onClick={() => setDraft(textOf(message))}
          />
          <VersionPager message={message} busy={busy} onShow={revising.show} />
        </div>
      </div>
    );
  }

  const text = draft.trim();
  const attached = message.parts.filter((part) => part.type === 'file');
  function close(): void {
    setDraft(undefined);
    requestAnimationFrame(keepFocus);
  }
  return (
    <div className="message-editor">
      <FileList files={attached} />
      <form
        className="message-editor"
        onKeyDown={({ key, nativeEvent }) =>
          key === 'Escape' && !nativeEvent.isComposing && close()
        }
        onSubmit={(event) => {
          event.preventDefault();
          revising.revise(message.id, [...attached, { type: 'text', text }]);
          close();
        }}
      >
        <Textarea
          autoFocus
          aria-label="Edited text"
          dir="auto"
          rows={3}
          value={draft}
          onChange={(event) => setDraft(event.target.value)}
        />
        <div className="row">
          <p className="grow muted small">
            This starts a new version. Calls that ran are not undone.
          </p>
          <Button size="small" variant="ghost" onClick={close}>
            Cancel
          </Button>
          <Button
            size="small"
            variant="primary"
            type="submit"
            disabled={busy || (!text && attached.length === 0)}
          >
            Save and send
          </Button>
        </div>
      </form>
    </div>
  );
}

function VersionPager(props: {
  message: GangwayMessage;
  busy: boolean;
  onShow(id: string): void;
}): ReactNode {
  const { message, busy, onShow } = props;
  const versions = message.metadata?.versions;
  if (!versions) return null;
  const at = versions.indexOf(message.id);
  const [previous, next] = [versions[at - 1], versions[at + 1]];
  return (
    <>
      <IconButton
        size="small"
        label="Previous version"
        icon={ChevronLeft}
        disabled={busy || !previous}
        onClick={() => onShow(previous!)}
      />
      <span>
        Version {at + 1} of {versions.length}
      </span>
      <IconButton
        size="small"
        label="Next version"
        icon={ChevronRight}
        disabled={busy || !next}
        onClick={() => onShow(next!)}
      />
    </>
  );
}

export function NewAnswerButton({ reply }: { reply: GangwayMessage }): ReactNode {
  const revising = use(RevisingContext);
  const messageId = promptId(reply.id);
  if (!revising || !messageId) return null;
  return (
    <IconButton
      size="small"
      label="New answer"
      icon={RefreshCw}
      disabled={revising.busy}
      onClick={() => revising.revise(messageId)}
    />
  );
}
