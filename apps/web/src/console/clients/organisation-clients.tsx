import { useState, type ReactNode } from 'react';
import { Checkbox, Field, Loaded, Panel, Textarea } from '../../ui/index.ts';
import { useMutate, useRead } from '../api/graphql.ts';
import {
  AllowedClientsDocument,
  OrganisationClientsDocument,
  SetAllowedClientsDocument,
} from '../generated/operations.ts';
import { Form } from '../parts/actions.tsx';
import { textOf } from '../parts/text.ts';
import { Clients } from './clients.tsx';

export function OrganisationClients(): ReactNode {
  return (
    <div className="stack roomy">
      <Clients
        description="Each acts as the person who signed it in."
        query={OrganisationClientsDocument}
        variables={{}}
      />
      <Panel title="Which clients may sign in">
        <Loaded query={useRead(AllowedClientsDocument, {})} rows={2}>
          {({ allowedClients }) => (
            <AllowedClients key={JSON.stringify(allowedClients)} entries={allowedClients} />
          )}
        </Loaded>
      </Panel>
    </div>
  );
}

function AllowedClients({ entries }: { entries: string[] | null }): ReactNode {
  const mutate = useMutate();
  const [limited, setLimited] = useState(entries !== null);

  function save(form: FormData): Promise<unknown> {
    const clients = limited ? (textOf(form, 'clients').match(/[^\s,]+/g) ?? []) : null;
    return mutate(SetAllowedClientsDocument, { clients }, 'Saved.');
  }

  return (
    <Form submitLabel="Save" onSubmit={save}>
      <Checkbox
        label="Allow only listed clients"
        checked={limited}
        onChange={({ target }) => setLimited(target.checked)}
      />
      {limited && (
        <Field
          label="Allowed clients"
          hint="One a line, as the list above shows them under each name: claude.ai, cursor: or localhost, which is any program on a person’s computer. Others stop at once. Personal tokens are not affected."
        >
          <Textarea mono name="clients" rows={4} defaultValue={entries?.join('\n')} />
        </Field>
      )}
    </Form>
  );
}
