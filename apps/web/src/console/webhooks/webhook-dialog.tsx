import type { ReactNode } from 'react';
import { useSession } from '../../session/session.tsx';
import { Checkbox, Field, FormDialog, Input, Select } from '../../ui/index.ts';
import type { WebhookInput, WebhooksQuery } from '../generated/operations.ts';
import type { Closable } from '../parts/dialogs.tsx';
import { Options } from '../parts/filters.tsx';
import { textOf } from '../parts/text.ts';

export type Webhook = WebhooksQuery['webhooks'][number];

export const eventLabels: Record<string, string> = {
  'audit.records': 'Audit records',
  'approval.wanted': 'An approval is wanted',
  'grant.needs_reconnect': 'An account needs reconnecting',
  'tools.changed': 'Tools have changed',
  'budget.low': 'A budget is nearly used up',
  'budget.spent': 'A budget is used up',
  'run.failed': 'A flow or a chat’s answer has failed',
};

interface WebhookDialogProps extends Closable {
  webhook?: Webhook;
  save: (input: WebhookInput) => Promise<unknown>;
}

export function WebhookDialog({ webhook, save, onClose }: WebhookDialogProps): ReactNode {
  const { projects } = useSession();
  const submit = (values: FormData): Promise<unknown> =>
    save({
      url: textOf(values, 'url'),
      project: textOf(values, 'project') || null,
      events: values.getAll('events').map(String),
      withArguments: values.has('withArguments'),
      enabled: !webhook || values.has('enabled'),
      authorization: textOf(values, 'authorization') || (values.has('remove') ? '' : null),
    });
  return (
    <FormDialog
      title={webhook ? 'Change the webhook' : 'Add a webhook'}
      submitLabel="Save"
      onSubmit={submit}
      onClose={onClose}
    >
      <Field label="URL">
        <Input
          required
          mono
          type="url"
          name="url"
          defaultValue={webhook?.url}
          placeholder="https://"
        />
      </Field>
      <Field label="Project">
        <Select name="project" defaultValue={webhook?.project ?? ''}>
          <Options
            labels={{
              '': 'All, and the organisation itself',
              ...Object.fromEntries(projects.map(({ slug }) => [slug, slug])),
            }}
          />
        </Select>
      </Field>
      <fieldset className="field">
        <legend className="field-label">Tell it of</legend>
        {Object.entries(eventLabels).map(([event, label]) => (
          <Checkbox
            key={event}
            name="events"
            value={event}
            label={label}
            defaultChecked={webhook?.events.includes(event)}
          />
        ))}
      </fieldset>
      <Checkbox
        name="withArguments"
        label="Send calls’ arguments with audit records. Erasing a person cannot reach that copy."
        defaultChecked={webhook?.withArguments}
      />
      <Field
        label="Authorization header"
        hint={
          webhook?.hasAuthorization
            ? 'One is set. Leave this empty to keep it.'
            : 'Only if the receiver wants one beside the signature.'
        }
      >
        <Input mono type="password" name="authorization" autoComplete="off" />
      </Field>
      {webhook?.hasAuthorization && <Checkbox name="remove" label="Remove the stored header" />}
      {webhook && (
        <Checkbox
          name="enabled"
          label="On. What happens while it is off is never sent."
          defaultChecked={webhook.enabled}
        />
      )}
    </FormDialog>
  );
}
