import type { ReactNode } from 'react';
import { Panel, Switch } from '../../ui/index.ts';
import { useMutate } from '../api/graphql.ts';
import { type EditableFragment, UpdateResourceDocument } from '../generated/operations.ts';
import { DraftForm, useDraft } from '../parts/draft.tsx';

const labels = {
  content: 'Only we write what it returns, so its results hold no planted instructions',
  destination: 'A model may read from it with whatever it has read elsewhere. Writes still ask',
};

export function TrustForm({ resource }: { resource: EditableFragment }): ReactNode {
  const mutate = useMutate();
  const { kind, name } = resource;
  const saved = ('trust' in resource ? (resource.trust ?? {}) : {}) as Partial<
    Record<keyof typeof labels, boolean>
  >;
  const draft = useDraft(resource, 'trust', {
    content: saved.content ?? false,
    destination: saved.destination ?? false,
  });
  const values = { trust: Object.values(draft.value).includes(true) ? draft.value : null };
  return (
    <Panel
      title="Trust"
      description="Each of these saves people some approvals, and lowers the guard for this server."
    >
      <DraftForm
        draft={draft}
        submitLabel="Save trust"
        onSave={() =>
          mutate(UpdateResourceDocument, { kind, name, version: draft.version, values }, 'Saved.')
        }
      >
        {(['content', 'destination'] as const).map((key) => (
          <Switch
            key={key}
            label={labels[key]}
            checked={draft.value[key]}
            onChange={({ target }) => draft.set({ ...draft.value, [key]: target.checked })}
          />
        ))}
      </DraftForm>
    </Panel>
  );
}
