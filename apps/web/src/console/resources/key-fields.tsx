import type { ReactNode } from 'react';
import type { JsonObject, KeyField } from '#contracts';
import { Alert, Field, Input, Select, Switch, Textarea } from '../../ui/index.ts';
import { useRead } from '../api/graphql.ts';
import { ToolPathsDocument } from '../generated/operations.ts';
import { Options } from '../parts/filters.tsx';
import { linesOf } from '../parts/text.ts';
import { type Entries, type Entry, isShown } from './file-keys.ts';
import { NameOptions } from '../parts/name-options.tsx';

interface KeyFieldsProps {
  fields: KeyField[];
  entries: Entries;
  /** The keys as they are saved. */
  saved?: JsonObject;
  /** The entries that differ from them. */
  edits?: Entries;
  faults?: Record<string, string>;
  onChange: (key: string, entry: Entry) => void;
}

export function KeyFields({
  fields,
  entries,
  saved = {},
  edits = {},
  faults = {},
  onChange,
}: KeyFieldsProps): ReactNode {
  return fields
    .filter((field) => isShown(field, entries))
    .map((field) => (
      <div key={field.key} className="stack tight">
        <Control
          field={field}
          entry={entries[field.key] ?? null}
          saved={saved[field.key]}
          fault={field.key in edits ? undefined : faults[field.key]}
          onChange={(entry) => onChange(field.key, entry)}
        />
        {field.warning && field.key in edits && <Alert tone="warning">{field.warning}</Alert>}
      </div>
    ));
}

interface ControlProps {
  field: KeyField;
  entry: Entry;
  saved: unknown;
  fault?: string;
  onChange: (entry: Entry) => void;
}

const separators: Partial<Record<string, string>> = {
  lines: 'One to a line.',
  words: 'Put spaces between them.',
};

function Control(props: ControlProps): ReactNode {
  const { field, entry, saved, fault, onChange } = props;
  const { type, label, options, required } = field;
  const hint = [field.hint, type && separators[type]].filter(Boolean).join(' ') || undefined;
  const initial = field.default?.toString();
  const placeholder = field.placeholder ?? initial;
  const control = {
    name: field.key,
    required,
    value: String(entry ?? ''),
    onChange: (event: { target: { value: string } }) => onChange(event.target.value),
  };
  if (type === 'tools') return <ToolList {...props} />;
  if (type === 'switch') {
    return (
      <div className="field">
        <Switch
          name={field.key}
          label={label}
          checked={entry === true}
          onChange={({ target }) => onChange(target.checked)}
        />
        <p className="muted small">{hint}</p>
      </div>
    );
  }
  if (type === 'secret') {
    const variable = /\.env\.(\w+)/.exec(String(saved))?.[1];
    const state = variable ? `Read from the variable ${variable}` : 'Set. Type to replace it';
    return (
      <Field
        label={label}
        error={fault}
        hint="Sealed when you save, and never shown again. {{ .env.NAME }} reads a variable."
      >
        <Input
          type="password"
          autoComplete="new-password"
          placeholder={saved ? state : 'Not set'}
          {...control}
        />
      </Field>
    );
  }
  return (
    <Field label={label} hint={hint} error={fault}>
      {options ? (
        <Select {...control}>
          <Options labels={options} />
        </Select>
      ) : type === 'model' ? (
        <Select {...control} value={control.value || (initial ?? '')}>
          {!initial && <option value="">None</option>}
          <NameOptions kind="model" always={linesOf(control.value || (initial ?? ''))} />
        </Select>
      ) : type === 'prose' || type === 'lines' ? (
        <Textarea mono={type === 'lines'} placeholder={placeholder} {...control} />
      ) : (
        <Input
          mono={type !== undefined}
          autoComplete="off"
          placeholder={placeholder}
          {...control}
        />
      )}
    </Field>
  );
}

/** Paths, one to a line. An empty list offers nothing; only the switch offers everything. */
function ToolList({ field, entry, onChange }: ControlProps): ReactNode {
  const { data } = useRead(ToolPathsDocument, {});
  const text = String(entry ?? '');
  const groups = [
    ...(data?.connectors.nodes ?? []).map(({ toolsPath, displayName, tools }) => ({
      label: displayName,
      paths: [`${toolsPath}*`, ...tools.nodes.map(({ path }) => path)],
    })),
    {
      label: 'Functions',
      paths: ['/lib/gangway/*', ...(data?.resources.nodes ?? []).map(({ name }) => `/lib/${name}`)],
    },
  ];
  return (
    <>
      {!field.required && (
        <Switch
          label="Offer every tool that policy allows"
          checked={entry === null}
          onChange={({ target }) => onChange(target.checked ? null : '')}
        />
      )}
      {(entry !== null || field.required) && (
        <>
          <Field
            label={field.label}
            hint="One path to a line. A path may end in /*. Policy still applies."
          >
            <Textarea
              mono
              name={field.key}
              required={field.required}
              value={text}
              onChange={({ target }) => onChange(target.value)}
            />
          </Field>
          <Select
            aria-label="Add a tool"
            value=""
            onChange={({ target }) =>
              onChange([...new Set([...linesOf(text), target.value])].join('\n'))
            }
          >
            <option value="">Add a tool…</option>
            {groups.map(({ label, paths }) => (
              <optgroup key={paths[0]} label={label}>
                {paths.map((path) => (
                  <option key={path}>{path}</option>
                ))}
              </optgroup>
            ))}
          </Select>
        </>
      )}
    </>
  );
}
