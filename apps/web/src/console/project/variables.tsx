import { Braces, Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import {
  Button,
  CopyButton,
  EmptyState,
  Field,
  FormDialog,
  Input,
  Panel,
  Textarea,
} from '../../ui/index.ts';
import { useMutate } from '../api/graphql.ts';
import { SetVariableDocument, VariablesDocument } from '../generated/operations.ts';
import { useDialogs } from '../parts/dialogs.tsx';
import { When } from '../parts/display.tsx';
import { actionsColumn, PagedTable } from '../parts/paging.tsx';
import { nameOfKey, textOf, usedBy } from '../parts/text.ts';

export function Variables(): ReactNode {
  const mutate = useMutate();
  const { open, confirm } = useDialogs();

  function set(existing?: string): void {
    const save = (form: FormData): Promise<unknown> =>
      mutate(
        SetVariableDocument,
        { name: existing ?? textOf(form, 'name'), value: String(form.get('value')) },
        'Saved.',
      );
    open((props) => (
      <FormDialog
        title={existing ? `Replace ${existing}` : 'Set a variable'}
        submitLabel="Save"
        onSubmit={save}
        {...props}
      >
        {!existing && (
          <Field label="Name" hint="A variable with this name is replaced.">
            <Input mono required name="name" autoComplete="off" placeholder="LINEAR_TOKEN" />
          </Field>
        )}
        <Field label="Value" hint="Sealed when you save, and never shown again.">
          <Textarea mono required name="value" rows={2} autoComplete="off" />
        </Field>
      </FormDialog>
    ));
  }

  function remove(name: string, dependants: string[]): void {
    confirm({
      title: `Delete ${name}?`,
      description: 'Its value cannot be brought back, and whatever reads it stops working.',
      warnings: usedBy(dependants),
      submitLabel: 'Delete',
      action: () => mutate(SetVariableDocument, { name, value: null }, `Deleted ${name}.`),
    });
  }

  return (
    <Panel
      flush
      title="Variables"
      description="Sealed values for connections, models and policies. Nobody can read them back."
      actions={
        <Button icon={Plus} onClick={() => set()}>
          Set variable
        </Button>
      }
    >
      <PagedTable
        label="Variables"
        query={VariablesDocument}
        variables={{}}
        select={(data) => data.variables}
        rowKey={({ name }) => name}
        empty={
          <EmptyState icon={Braces} title="No variables yet">
            A setting reads one as <code>{'{{ .env.NAME }}'}</code>.
          </EmptyState>
        }
        columns={[
          {
            header: 'Name',
            cell: ({ name }) => (
              <span className="inline">
                <code>{name}</code>
                <CopyButton text={`{{ .env.${name} }}`} label={`Copy a reference to ${name}`} />
              </span>
            ),
          },
          {
            header: 'Read by',
            cell: ({ dependants }) =>
              dependants.map(nameOfKey).join(', ') || <span className="muted">Nothing</span>,
          },
          { header: 'Changed', cell: ({ updatedAt }) => <When value={updatedAt} /> },
          {
            ...actionsColumn,
            cell: ({ name, dependants }) => (
              <span className="inline">
                <Button size="small" aria-label={`Replace ${name}`} onClick={() => set(name)}>
                  Replace
                </Button>
                <Button
                  size="small"
                  aria-label={`Delete ${name}`}
                  onClick={() => remove(name, dependants)}
                >
                  Delete
                </Button>
              </span>
            ),
          },
        ]}
      />
    </Panel>
  );
}
