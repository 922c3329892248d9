import type { ReactNode } from 'react';
import type { JsonObject } from '#contracts';
import { useSession } from '../../session/session.tsx';
import { Panel } from '../../ui/index.ts';
import { useMutate } from '../api/graphql.ts';
import { UpdateResourceDocument, type EditableFragment } from '../generated/operations.ts';
import { DraftForm, useDraft } from './draft.tsx';
import {
  entriesOf,
  keysOf,
  valuesOf,
  type Entries,
  type Entry,
  type KeyField,
} from './file-keys.ts';
import { KeyFields } from './key-fields.tsx';

interface KeysFormProps {
  title: string;
  resource: EditableFragment;
  fields: KeyField[];
  /** The saved keys that must go with this change. */
  obsolete?: (values: JsonObject, saved: JsonObject) => string[];
}

/** Edits some keys of a resource. Only edited keys are sent, so comments and the rest stay. */
export function KeysForm({ title, resource, fields, obsolete }: KeysFormProps): ReactNode {
  const mutate = useMutate();
  const saved = keysOf(resource.source, Boolean(useSession().dev));
  const savedEntries = entriesOf(fields, saved);
  const draft = useDraft<Entries>(resource, title, {});
  const entries = { ...savedEntries, ...draft.value };

  function change(key: string, entry: Entry): void {
    const { [key]: _before, ...others } = draft.value;
    draft.set(entry === savedEntries[key] ? others : { ...others, [key]: entry });
  }

  function save(): Promise<unknown> {
    const values = valuesOf(fields, draft.value, entries);
    for (const key of obsolete?.(values, saved) ?? []) values[key] = null;
    const { kind, name } = resource;
    return mutate(UpdateResourceDocument, { kind, name, version: draft.version, values }, 'Saved.');
  }

  return (
    <Panel title={title}>
      <div className="keys-form">
        <DraftForm draft={draft} onSave={save}>
          <KeyFields
            fields={fields}
            entries={entries}
            saved={saved}
            edits={draft.value}
            onChange={change}
          />
        </DraftForm>
      </div>
    </Panel>
  );
}
