import { Plus } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useNavigate } from 'react-router';
import type { JsonObject } from '#contracts';
import { Button, EmptyState, Field, FormDialog, Input, Page, Panel } from '../../ui/index.ts';
import { useMutate } from '../api/graphql.ts';
import {
  ResourcesDocument,
  SaveResourceDocument,
  UpdateResourceDocument,
} from '../generated/operations.ts';
import { useDialogs, type Closable } from '../parts/dialogs.tsx';
import { Named, When } from '../parts/display.tsx';
import { PagedTable } from '../parts/paging.tsx';
import { textOf } from '../parts/text.ts';
import { AccessSummary } from '../policy/verdicts.tsx';
import { DeletedList } from './deleted.tsx';
import { entriesOf, fieldsOf, valuesOf } from './file-keys.ts';
import { KeyFields } from './key-fields.tsx';
import { pathOf, type Kind } from '../parts/resource-kinds.ts';
import { kindsWithPolicy } from '../generated/key-fields.ts';

export default function ResourcesPage({ kind }: { kind: Kind }): ReactNode {
  const { open } = useDialogs();
  const add = (): void => open((props) => <AddResource kind={kind} {...props} />);
  return (
    <Page
      title={kind.title}
      description={kind.description}
      actions={
        <Button variant="primary" icon={Plus} onClick={add}>
          Add {kind.noun}
        </Button>
      }
    >
      <Panel flush>
        <PagedTable
          label={kind.title}
          query={ResourcesDocument}
          variables={{ kind: kind.kind }}
          select={({ resources }) => ({
            ...resources,
            nodes: resources.nodes.map((node) => ({ ...node, keys: node.keys as JsonObject })),
          })}
          rowKey={({ name }) => name}
          empty={
            <EmptyState icon={kind.icon} title={`No ${kind.noun}s yet`}>
              Add one here, or deploy a project folder with <code>gangway deploy</code>.
            </EmptyState>
          }
          columns={[
            {
              header: 'Name',
              cell: ({ name, keys }) => (
                <Named
                  name={name}
                  detail={String(keys.description ?? keys.display_name ?? '')}
                  to={pathOf(kind, name)}
                />
              ),
            },
            {
              header: kind.summary.header,
              cell: ({ keys }) => <div className="truncate cell">{kind.summary.of(keys)}</div>,
            },
            {
              header: 'Access',
              cell: ({ security }) =>
                kindsWithPolicy.includes(kind.kind) ? (
                  <AccessSummary security={security} />
                ) : (
                  <span className="muted">Through agents</span>
                ),
            },
            {
              header: 'Changed',
              cell: ({ version, updatedAt }) => (
                <When value={version ? updatedAt : null} otherwise="Built in" />
              ),
            },
          ]}
        />
      </Panel>
      <DeletedList kind={kind.kind} list={`/console/${kind.path}`} />
    </Page>
  );
}

function AddResource({ kind, onClose }: { kind: Kind } & Closable): ReactNode {
  const mutate = useMutate();
  const navigate = useNavigate();
  const { starter } = kind;
  const fields = fieldsOf(kind.kind).filter(({ later }) => !later);
  const [entries, setEntries] = useState(() => entriesOf(fields, {}));

  async function add(form: FormData): Promise<void> {
    const name = textOf(form, 'name');
    const given = Object.entries(valuesOf(fields, entries)).filter(
      ([, value]) => value !== null && value !== false,
    );
    const target = { kind: kind.kind, name, version: 0 };
    const done = `Added ${name}.`;
    if (starter) await mutate(SaveResourceDocument, { ...target, ...starter }, done);
    else
      await mutate(UpdateResourceDocument, { ...target, values: Object.fromEntries(given) }, done);
    await navigate(pathOf(kind, name), { state: { added: true } });
  }

  return (
    <FormDialog title={`Add ${kind.noun}`} submitLabel="Add" onSubmit={add} onClose={onClose}>
      <Field label="Name" hint={kind.nameHint}>
        <Input
          mono
          required
          name="name"
          autoComplete="off"
          placeholder={kind.exampleName}
          defaultValue={kind.defaultName}
        />
      </Field>
      <KeyFields
        fields={fields}
        entries={entries}
        onChange={(key, entry) => setEntries({ ...entries, [key]: entry })}
      />
    </FormDialog>
  );
}
