import type { ReactNode } from 'react';
import { useSession } from '../../session/session.tsx';
import { Button, Field, Input, Loaded, Page, Panel } from '../../ui/index.ts';
import { useMutate, useRead } from '../api/graphql.ts';
import { OrganisationClients } from '../clients/organisation-clients.tsx';
import {
  AuditRetentionDocument,
  CreateOrganisationTokenDocument,
  DeleteOrganisationDocument,
  OrganisationTokensDocument,
  RenameOrganisationDocument,
  SetAuditRetentionDocument,
} from '../generated/operations.ts';
import { Form } from '../parts/actions.tsx';
import { useDialogs } from '../parts/dialogs.tsx';
import { Setting } from '../parts/display.tsx';
import { LinkedTabs } from '../parts/filters.tsx';
import { plural, textOf } from '../parts/text.ts';
import { Tokens } from '../tokens/tokens.tsx';
import { Webhooks } from '../webhooks/webhooks.tsx';
import { Projects } from './projects.tsx';
import { Provisioning } from './provisioning.tsx';
import { SingleSignOn } from './single-sign-on.tsx';
import { SuspendButton } from './suspensions.tsx';

export default function OrganisationPage(): ReactNode {
  const mutate = useMutate();
  const tokens = (
    <Tokens
      title="Service tokens"
      description="Every project’s, and those for the whole organisation. One made here holds in all projects."
      query={OrganisationTokensDocument}
      variables={{}}
      maker={{ create: (input) => mutate(CreateOrganisationTokenDocument, { input }) }}
    />
  );
  return (
    <Page title="Organisation settings" description={useSession().organisation.name}>
      <LinkedTabs
        label="Organisation settings"
        tabs={[
          { value: 'general', label: 'General', content: <General /> },
          { value: 'projects', label: 'Projects', content: <Projects /> },
          { value: 'sso', label: 'Single sign-on', content: <SingleSignOn /> },
          { value: 'provisioning', label: 'Provisioning', content: <Provisioning /> },
          { value: 'tokens', label: 'Tokens', content: tokens },
          { value: 'webhooks', label: 'Webhooks', content: <Webhooks /> },
          { value: 'clients', label: 'MCP clients', content: <OrganisationClients /> },
        ]}
      />
    </Page>
  );
}

function General(): ReactNode {
  const mutate = useMutate();
  const { confirm } = useDialogs();
  const { name, slug } = useSession().organisation;
  const retention = useRead(AuditRetentionDocument, {});

  async function keepFor(days: number, before: number): Promise<unknown> {
    const action = (): Promise<unknown> => mutate(SetAuditRetentionDocument, { days }, 'Saved.');
    if (days >= before) return action();
    confirm({
      title: `Keep only ${plural(days, 'day')}?`,
      description:
        'Older audit records and usage are deleted now, for good. Export them first if you need them.',
      submitLabel: 'Delete older records',
      action,
    });
  }

  function remove(): void {
    confirm({
      title: `Delete ${name}?`,
      description:
        'Every project, person, conversation and audit record is deleted, and every connected account revoked. This cannot be undone.',
      submitLabel: 'Delete the organisation',
      typed: slug,
      action: () => mutate(DeleteOrganisationDocument, { confirm: slug }),
    });
  }

  return (
    <div className="stack roomy">
      <div className="columns">
        <Panel title="Name">
          <Form
            submitLabel="Rename"
            onSubmit={(form) =>
              mutate(RenameOrganisationDocument, { name: textOf(form, 'name') }, 'Renamed.')
            }
          >
            <Field
              label="Organisation name"
              hint={
                <>
                  People sign in with <code>{slug}</code>, which never changes.
                </>
              }
            >
              <Input required name="name" defaultValue={name} />
            </Field>
          </Form>
        </Panel>
        <Panel title="Audit retention">
          <Loaded query={retention} rows={3}>
            {({ auditRetentionDays: days }) => (
              <Form
                key={days}
                submitLabel="Save"
                onSubmit={(form) => keepFor(Number(form.get('days')), days)}
              >
                <Field label="Days to keep" hint="For audit records and usage, in all projects.">
                  <Input
                    required
                    type="number"
                    name="days"
                    min={1}
                    max={3650}
                    defaultValue={days}
                  />
                </Field>
              </Form>
            )}
          </Loaded>
        </Panel>
      </div>
      <Panel flush title="Stop or delete">
        <ul className="plain-list item-list">
          <Setting
            title="Suspend the organisation"
            description="Stops every chat and tool call at once. Nothing is deleted, and admins keep the console."
          >
            <SuspendButton />
          </Setting>
          <Setting
            title="Delete the organisation"
            description="Deletes all its data, the audit log too."
          >
            <Button variant="danger" onClick={remove}>
              Delete
            </Button>
          </Setting>
        </ul>
      </Panel>
    </div>
  );
}
