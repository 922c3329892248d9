import { useState, type ReactNode } from 'react';
import { Alert, Field, Input, Panel, Select, Switch } from '../../ui/index.ts';
import { useMutate, useRead } from '../api/graphql.ts';
import {
  PolicyChoicesDocument,
  PreviewPolicyDocument,
  SetSecurityDocument,
  type EditableFragment,
} from '../generated/operations.ts';
import { Options, useSettled } from '../parts/filters.tsx';
import { useCursor } from '../parts/paging.tsx';
import { DraftForm, useDraft } from '../parts/draft.tsx';
import { byKey, policyForm, ruleLists, securityOf, type PolicyForm } from './policy-form.ts';
import { PolicyGrid } from './policy-grid.tsx';
import { PolicyPreview } from './policy-preview.tsx';
import { RuleFields } from './rule-fields.tsx';
import { TrustForm } from './trust-form.tsx';
import { WhoPicker } from './who-picker.tsx';

const afterReading = {
  '': 'Ask, unless another policy on the call’s way says otherwise',
  ask: 'Always ask',
  deny: 'Deny',
  allow: 'Allow without asking, unless another policy is stricter',
};

const messagesOf = (problems?: { message: string }[] | null): string[] =>
  problems?.map(({ message }) => message) ?? [];

export function PolicyEditor({ resource }: { resource: EditableFragment }): ReactNode {
  const mutate = useMutate();
  const { kind, name } = resource;
  const holdsTools = kind === 'connector' || kind === 'function';
  const [agent, setAgent] = useState('analyst');
  const draft = useDraft(resource, 'policy', policyForm(resource));
  const form = draft.value;
  const edit = (change: Partial<PolicyForm>): void => draft.set({ ...form, ...change });

  const choices = useRead(PolicyChoicesDocument, { kind, name }).data?.policyChoices;
  const typed = securityOf(form);
  const security = useSettled(typed.security);
  const cursor = useCursor(security);
  const query = useRead(
    PreviewPolicyDocument,
    { kind, name, security, after: cursor.after },
    { enabled: draft.edited },
  );
  const preview = draft.edited ? query.data?.previewPolicy : undefined;
  const current =
    !query.isPlaceholderData && JSON.stringify(security) === JSON.stringify(typed.security);
  const faults = typed.errors.length > 0 ? typed.errors : messagesOf(preview?.errors);
  const errors = byKey(faults);
  const warnings = byKey(messagesOf(draft.edited ? preview?.warnings : resource.policyWarnings));

  async function save(): Promise<unknown> {
    if (typed.errors.length > 0 || (current && faults.length > 0))
      throw new Error('Mend the fields that are marked above.');
    return mutate(
      SetSecurityDocument,
      { kind, name, version: draft.version, security: typed.security },
      'Saved. The policy holds now.',
    );
  }

  return (
    <>
      <Panel
        title="Policy"
        description="Who may use it, and which tools. A denied tool is never offered to the model. Source shows the saved policy as YAML."
      >
        <DraftForm draft={draft} submitLabel="Save policy" onSave={save}>
          <WhoPicker
            label="Who has access"
            condition={form.access}
            error={errors.access}
            choices={choices}
            onChange={(access) => edit({ access })}
          />
          {holdsTools && (
            <Switch
              label="Every agent may use it"
              checked={form.agents === null}
              onChange={({ target }) => edit({ agents: target.checked ? null : 'analyst' })}
            />
          )}
          {form.agents !== null && (
            <Field
              label="Agents"
              hint="Names, with commas between. api, mcp and flow stand for calls from outside the chat."
            >
              <Input
                mono
                value={form.agents}
                onChange={({ target }) => edit({ agents: target.value })}
              />
            </Field>
          )}
          <Switch
            label="Ask before tools that their server marks destructive"
            checked={form.askDestructive}
            onChange={({ target }) => edit({ askDestructive: target.checked })}
          />
          {kind !== 'mcp_server' && (
            <Field
              label="Once a model has read a tool’s result"
              hint="A result can hold planted instructions. This decides the model’s writes after one, and its reads from other servers."
            >
              <Select
                value={form.afterUntrusted ?? ''}
                onChange={({ target }) => edit({ afterUntrusted: target.value || null })}
              >
                <Options labels={afterReading} />
              </Select>
            </Field>
          )}
          {ruleLists.map((list) => (
            <RuleFields
              key={list}
              list={list}
              rules={form[list]}
              errors={errors}
              warnings={warnings}
              choices={choices}
              onChange={(rules) => edit({ [list]: rules })}
            />
          ))}
          {errors[''] && <Alert tone="danger">{errors['']}</Alert>}
          {[warnings[''], warnings.access].map(
            (warning) =>
              warning && (
                <Alert key={warning} tone="warning">
                  {warning}
                </Alert>
              ),
          )}
          {draft.edited && query.error && <Alert tone="danger">{query.error.message}</Alert>}
          {preview && faults.length === 0 && (
            <PolicyPreview preview={preview} cursor={cursor} busy={!current} />
          )}
        </DraftForm>
      </Panel>
      <PolicyGrid
        resource={resource}
        security={preview && !query.isPlaceholderData && faults.length === 0 ? security : undefined}
        agent={agent}
        onAgent={holdsTools ? setAgent : undefined}
      />
      {kind === 'connector' && <TrustForm resource={resource} />}
    </>
  );
}
