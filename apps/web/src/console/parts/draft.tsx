import { useState, type ReactNode } from 'react';
import { useSession } from '../../session/session.tsx';
import { Alert, Button, toast } from '../../ui/index.ts';
import type { EditableFragment } from '../generated/operations.ts';
import { Form } from './actions.tsx';

interface Edit<Value> {
  value: Value;
  /** The version that the edit began from. */
  version: number;
}

export interface Draft<Value> extends Edit<Value> {
  edited: boolean;
  /** Whether the resource has been saved by another hand since the edit began. */
  overtaken: boolean;
  set(value: Value): void;
  discard(): void;
  /** Lets the edit be saved over the newer version. */
  keep(): void;
}

/** Kept outside React, so that a look at another tab or page loses nothing. */
const unsaved = new Map<string, Edit<unknown>>();
addEventListener('beforeunload', (event) => {
  if (unsaved.size > 0) event.preventDefault();
});

/** The unsaved state of one of a resource's forms. */
export function useDraft<Value>(
  resource: EditableFragment,
  form: string,
  saved: Value,
): Draft<Value> {
  const { user, project } = useSession();
  const key = JSON.stringify([user.id, project?.slug, resource.file, form]);
  const [edit, setEdit] = useState(() => unsaved.get(key) as Edit<Value> | undefined);
  const { value, version } = edit ?? { value: saved, version: resource.version };

  function store(next?: Edit<Value>): void {
    if (next) unsaved.set(key, next);
    else unsaved.delete(key);
    setEdit(next);
  }

  return {
    value,
    version,
    edited: edit !== undefined,
    overtaken: version !== resource.version,
    set: (next) =>
      store(JSON.stringify(next) === JSON.stringify(saved) ? undefined : { value: next, version }),
    discard: () => store(),
    keep: () => store({ value, version: resource.version }),
  };
}

interface DraftFormProps<Value> {
  draft: Draft<Value>;
  submitLabel?: string;
  onSave: () => Promise<unknown>;
  children: ReactNode;
}

export function DraftForm<Value>({
  draft,
  submitLabel = 'Save',
  onSave,
  children,
}: DraftFormProps<Value>): ReactNode {
  // The new version arrives just before a save ends, and is no other hand's.
  const [saving, setSaving] = useState(false);
  const overtaken = draft.overtaken && !saving;

  async function save(): Promise<void> {
    if (!draft.edited) return toast('There is no change to save.', 'neutral');
    setSaving(true);
    await onSave().finally(() => setSaving(false));
    draft.discard();
  }

  return (
    <Form
      submitLabel={submitLabel}
      onSubmit={save}
      refusal={
        overtaken && (
          <Alert tone="warning">
            <div className="stack tight">
              <p>
                This was changed while you were editing, so your edits are not saved. History shows
                what changed.
              </p>
              <div className="row">
                <Button size="small" onClick={draft.discard}>
                  Load the new version
                </Button>
                <Button size="small" onClick={draft.keep}>
                  Keep my edits
                </Button>
              </div>
            </div>
          </Alert>
        )
      }
      actions={
        draft.edited && (
          <>
            <Button onClick={draft.discard}>Discard</Button>
            <span className="muted small">Unsaved changes</span>
          </>
        )
      }
    >
      {children}
    </Form>
  );
}
