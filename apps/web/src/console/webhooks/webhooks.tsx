import { KeyRound, Pencil, Plus, Send, Trash2, Webhook as WebhookIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import {
  Badge,
  Button,
  Dialog,
  EmptyState,
  Loaded,
  MenuItem,
  Panel,
  Table,
} from '../../ui/index.ts';
import { useMutate, useRead } from '../api/graphql.ts';
import {
  CreateWebhookDocument,
  DeleteWebhookDocument,
  RotateWebhookSecretDocument,
  TestWebhookDocument,
  UpdateWebhookDocument,
  WebhookDeliveriesDocument,
  WebhooksDocument,
} from '../generated/operations.ts';
import { ActionButton, MoreMenu } from '../parts/actions.tsx';
import { type Closable, useDialogs } from '../parts/dialogs.tsx';
import { Named, When } from '../parts/display.tsx';
import { actionsColumn, PagedTable } from '../parts/paging.tsx';
import { plural } from '../parts/text.ts';
import { eventLabels, type Webhook, WebhookDialog } from './webhook-dialog.tsx';

function Status({ enabled, failures, waiting }: Webhook): ReactNode {
  if (!enabled) return <Badge dot>Off</Badge>;
  if (failures > 0)
    return (
      <Badge dot tone="danger">
        Failing, {waiting.toLocaleString()} waiting
      </Badge>
    );
  return (
    <Badge dot tone="success">
      {waiting > 0 ? `On, ${waiting.toLocaleString()} waiting` : 'On'}
    </Badge>
  );
}

export function Webhooks(): ReactNode {
  const query = useRead(WebhooksDocument, {}, { follow: true });
  const mutate = useMutate();
  const { open, confirm, reveal } = useDialogs();

  const showSecret = ({ secret }: { secret: string | null }): void =>
    reveal({
      title: 'Signing secret',
      description:
        'With it, any Standard Webhooks library checks that a request came from Gangway.',
      label: 'Secret',
      value: secret!,
    });
  const add = (): void =>
    open((props) => (
      <WebhookDialog
        save={(input) => mutate(CreateWebhookDocument, { input }).then(showSecret)}
        {...props}
      />
    ));
  const edit = (webhook: Webhook): void =>
    open((props) => (
      <WebhookDialog
        webhook={webhook}
        save={(input) => mutate(UpdateWebhookDocument, { id: webhook.id, input }, 'Saved.')}
        {...props}
      />
    ));
  const rotate = ({ id }: Webhook): void =>
    confirm({
      title: 'Make a new secret?',
      description: 'For 24 hours, requests are signed with the present one too.',
      submitLabel: 'Make a new secret',
      action: () => mutate(RotateWebhookSecretDocument, { id }).then(showSecret),
    });
  const remove = ({ id, url }: Webhook): void =>
    confirm({
      title: 'Delete this webhook?',
      description: `What ${new URL(url).host} has not taken yet is never sent.`,
      submitLabel: 'Delete',
      action: () => mutate(DeleteWebhookDocument, { id }),
    });

  return (
    <Panel
      flush
      title="Webhooks"
      description="Tell a SIEM or your own product what happens. Choose one to see its deliveries, or to test it."
      actions={
        <Button icon={Plus} onClick={add}>
          Add a webhook
        </Button>
      }
    >
      <Loaded query={query} rows={2}>
        {({ webhooks }) => (
          <Table
            label="Webhooks"
            rows={webhooks}
            rowKey={({ id }) => id}
            empty={<EmptyState icon={WebhookIcon} title="No webhooks" />}
            columns={[
              {
                header: 'Address',
                cell: (webhook) => (
                  <Named
                    name={webhook.url}
                    detail={webhook.events.map((event) => eventLabels[event]).join(' · ')}
                    onClick={() => open((props) => <Deliveries webhook={webhook} {...props} />)}
                  />
                ),
              },
              { header: 'Project', cell: ({ project }) => project ?? 'All' },
              { header: 'Status', cell: (webhook) => <Status {...webhook} /> },
              {
                ...actionsColumn,
                cell: (webhook) => (
                  <MoreMenu of={webhook.url}>
                    <MenuItem icon={Pencil} onSelect={() => edit(webhook)}>
                      Change
                    </MenuItem>
                    <MenuItem icon={KeyRound} onSelect={() => rotate(webhook)}>
                      New secret
                    </MenuItem>
                    <MenuItem icon={Trash2} onSelect={() => remove(webhook)}>
                      Delete
                    </MenuItem>
                  </MoreMenu>
                ),
              },
            ]}
          />
        )}
      </Loaded>
    </Panel>
  );
}

function Deliveries({ webhook: { id, url }, onClose }: Closable & { webhook: Webhook }): ReactNode {
  const mutate = useMutate();
  return (
    <Dialog wide title="Deliveries" description={url} onClose={onClose}>
      <PagedTable
        label="Deliveries"
        query={WebhookDeliveriesDocument}
        variables={{ id }}
        pollWhile={() => true}
        select={(data) => data.webhookDeliveries}
        rowKey={(delivery) => delivery.id}
        empty={<EmptyState icon={Send} title="Nothing in the last 7 days" />}
        columns={[
          { header: 'When', cell: ({ createdAt }) => <When value={createdAt} /> },
          {
            header: 'Event',
            cell: ({ type, records }) =>
              records ? plural(records, 'audit record') : (eventLabels[type] ?? 'A test'),
          },
          {
            header: 'Status',
            cell: ({ deliveredAt, outcome }) => (
              <Badge dot tone={deliveredAt ? 'success' : outcome ? 'danger' : 'neutral'}>
                {deliveredAt ? 'Delivered' : outcome ? 'Will be tried again' : 'Waiting'}
              </Badge>
            ),
          },
          { header: 'Attempts', align: 'end', cell: ({ attempts }) => attempts },
          { header: 'Last attempt', cell: ({ outcome }) => outcome },
        ]}
      />
      <div className="dialog-actions">
        <ActionButton icon={Send} action={() => mutate(TestWebhookDocument, { id })}>
          Send a test, and retry now
        </ActionButton>
      </div>
    </Dialog>
  );
}
