import type { ReactNode } from 'react';
import type { JsonObject, KeyField } from '#contracts';
import { Panel } from '../../ui/index.ts';
import { useMutate } from '../api/graphql.ts';
import { UpdateResourceDocument, type EditableFragment } from '../generated/operations.ts';
import { DraftForm, useDraft } from '../parts/draft.tsx';
import { entriesOf, fieldsOf, valuesOf, type Entries } from './file-keys.ts';
import { KeyFields } from './key-fields.tsx';

interface KeysFormProps {
  title: string;
  resource: EditableFragment;
  section?: KeyField['section'];
  /** The saved keys that must go with this change. */
  obsolete?: (values: JsonObject, saved: JsonObject) => string[];
  /** What is wrong with saved keys, by key. Each shows until its field is edited. */
  faults?: Record<string, string>;
  onSaved?: (values: JsonObject) => void;
}

/** Edits some keys of a resource. Only edited keys are sent, so comments and the rest stay. */
export function KeysForm({
  title,
  resource,
  section,
  obsolete,
  faults,
  onSaved,
}: KeysFormProps): ReactNode {
  const mutate = useMutate({ inForm: true });
  const fields = fieldsOf(resource.kind, section);
  const saved = resource.keys as JsonObject;
  const draft = useDraft(resource, title, entriesOf(fields, saved));
  const entries = draft.value;
  const edits: Entries = Object.fromEntries(
    Object.entries(entries).filter(([key, entry]) => entry !== draft.base[key]),
  );

  // A source still refers to a secret that a new address has cleared.
  const isSet = ([key, value]: [string, unknown]): boolean =>
    !String(value).includes('{{ sealed ') || resource.secretsSet.includes(key);

  async function save(): Promise<unknown> {
    const values = valuesOf(fields, edits, entries);
    for (const key of obsolete?.(values, saved) ?? []) values[key] = null;
    const { kind, name } = resource;
    const outcome = await mutate(
      UpdateResourceDocument,
      { kind, name, version: draft.version, values },
      'Saved.',
    );
    onSaved?.(values);
    return outcome;
  }

  return (
    <Panel title={title}>
      <div className="keys-form">
        <DraftForm draft={draft} onSave={save}>
          <KeyFields
            fields={fields}
            entries={entries}
            saved={Object.fromEntries(Object.entries(saved).filter(isSet))}
            edits={edits}
            faults={faults}
            onChange={(key, entry) => draft.set({ ...entries, [key]: entry })}
          />
        </DraftForm>
      </div>
    </Panel>
  );
}
