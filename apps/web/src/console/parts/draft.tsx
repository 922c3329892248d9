import { useState, type ReactNode } from 'react';
import { useSession } from '../../session/session.tsx';
import { Alert, Button, toast } from '../../ui/index.ts';
import type { EditableFragment } from '../generated/operations.ts';
import { Form } from './actions.tsx';
import { type Conflict, merge, type Side } from './merge.ts';

interface Edit<Value> {
  value: Value;
  /** The version that the edit began from. */
  version: number;
  /** What was saved as that version. */
  base: Value;
}

export interface Draft<Value> extends Edit<Value> {
  edited: boolean;
  /** Whether the resource has been saved by another hand since the edit began. */
  overtaken: boolean;
  /** The parts that both the edit and the newer version changed. */
  conflicts: Conflict[];
  set(value: Value): void;
  discard(): void;
  /** Joins the edit with the newer version. `winner` has the parts that conflict. */
  merge(winner: Side): void;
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
  const { value, version, base } = edit ?? { value: saved, version: resource.version, base: saved };
  const overtaken = version !== resource.version;
  const versions = { base, mine: value, theirs: saved };

  function store(next?: Edit<Value>): void {
    if (next) unsaved.set(key, next);
    else unsaved.delete(key);
    setEdit(next);
  }

  return {
    value,
    version,
    base,
    edited: edit !== undefined,
    overtaken,
    conflicts: overtaken ? merge(versions, 'mine').conflicts : [],
    set: (next) =>
      store(
        JSON.stringify(next) === JSON.stringify(saved) ? undefined : { value: next, version, base },
      ),
    discard: () => store(),
    merge: (winner) =>
      store({ value: merge(versions, winner).value, version: resource.version, base: saved }),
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
  // A form that starts afresh drops the faults of the discarded edit.
  const [discards, setDiscards] = useState(0);

  function discard(): void {
    draft.discard();
    setDiscards(discards + 1);
  }

  async function save(): Promise<unknown> {
    if (!draft.edited) return toast('There is no change to save.', 'neutral');
    setSaving(true);
    const outcome = await onSave().finally(() => setSaving(false));
    draft.discard();
    return outcome;
  }

  return (
    <Form
      key={discards}
      submitLabel={submitLabel}
      onSubmit={save}
      refusal={overtaken && <Overtaken draft={draft} />}
      actions={
        draft.edited && (
          <>
            <Button onClick={discard}>Discard</Button>
            <span className="muted small">Unsaved changes</span>
          </>
        )
      }
    >
      {children}
    </Form>
  );
}

function textOfPart(part: unknown): string {
  const lines = [part ?? []].flat();
  const texts = lines.map((line) => (typeof line === 'string' ? line : JSON.stringify(line)));
  return texts.join('\n') || '(nothing)';
}

function Overtaken<Value>({ draft }: { draft: Draft<Value> }): ReactNode {
  const { conflicts } = draft;
  const choice = (label: string, winner: Side): ReactNode => (
    <Button size="small" onClick={() => draft.merge(winner)}>
      {label}
    </Button>
  );
  return (
    <Alert tone="warning">
      <div className="stack tight">
        <p>
          This was changed while you were editing, so your edits are not saved.{' '}
          {conflicts.length > 0
            ? 'You both changed the parts below. Choose whose to keep: all other changes are merged.'
            : 'The changes do not overlap. Merge them, check the result, and save.'}
        </p>
        {conflicts.map(({ key, mine, theirs }, index) => (
          <div key={index} className="field-grid" role="group" aria-label={`Conflict in ${key}`}>
            {Object.entries({ Yours: mine, Theirs: theirs }).map(([whose, part]) => (
              <div key={whose}>
                <strong>
                  {whose}, in {key}
                </strong>
                <p className="as-written">
                  <code>{textOfPart(part)}</code>
                </p>
              </div>
            ))}
          </div>
        ))}
        <div className="row">
          {choice(conflicts.length > 0 ? 'Merge, keeping mine' : 'Merge', 'mine')}
          {conflicts.length > 0 && choice('Merge, keeping theirs', 'theirs')}
          <Button size="small" onClick={draft.discard}>
            Discard my edits
          </Button>
        </div>
      </div>
    </Alert>
  );
}
