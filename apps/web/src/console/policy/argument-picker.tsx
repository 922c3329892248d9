import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { Field, IconButton, Input, Select } from '../../ui/index.ts';
import { Choice } from '../parts/filters.tsx';
import { type ArgumentRow, operators } from './argument-rows.ts';
import type { Choices } from './who-picker.tsx';

const label = 'Only with these arguments';
const placeholders: Partial<Record<ArgumentRow['operator'], string>> = {
  in: 'Values, with commas between',
  $glob: 'release/*',
};

interface ArgumentPickerProps {
  /** JSON, where rows cannot say it. */
  value: ArgumentRow[] | string;
  /** The tools whose arguments are offered. */
  tools: Choices['tools'];
  error?: string;
  onChange: (value: ArgumentRow[] | string) => void;
}

export function ArgumentPicker({
  value: rows,
  tools,
  error,
  onChange,
}: ArgumentPickerProps): ReactNode {
  if (typeof rows === 'string') {
    return (
      <Field label={label} error={error} hint="As JSON.">
        <Input mono value={rows} onChange={({ target }) => onChange(target.value || [])} />
      </Field>
    );
  }
  const isText = new Map(
    tools.flatMap((tool) => tool.arguments.map(({ name, text }) => [name, text])),
  );
  const named = (name: string) => ({ name, text: isText.get(name) ?? false });
  return (
    <div className="stack tight" role="group" aria-label={label}>
      <span className="field-label">{label}</span>
      {rows.map((row, index) => {
        const edit = (change: Partial<ArgumentRow>): void =>
          onChange(rows.with(index, { ...row, ...change }));
        return (
          <div key={index} className="argument-row">
            <Input
              mono
              aria-label="Argument"
              placeholder="Name"
              value={row.name}
              onChange={({ target }) => edit(named(target.value))}
            />
            <Choice
              label="Test"
              value={row.operator}
              options={operators}
              onChange={(operator) => edit({ operator })}
            />
            <Input
              mono
              aria-label="Value"
              placeholder={placeholders[row.operator] ?? 'Value'}
              value={row.value}
              onChange={({ target }) => edit({ value: target.value })}
            />
            <IconButton
              size="small"
              icon={X}
              label={`Remove the test of ${row.name || 'this argument'}`}
              onClick={() => onChange(rows.toSpliced(index, 1))}
            />
          </div>
        );
      })}
      {error && (
        <p className="field-error" role="alert">
          {error}
        </p>
      )}
      <Select
        aria-label="Add an argument"
        value=""
        onChange={({ target }) =>
          onChange([...rows, { ...named(target.value.trim()), operator: 'is', value: '' }])
        }
      >
        <option value="">{rows.length > 0 ? 'And…' : 'Any. Add an argument…'}</option>
        {[...isText.keys()].sort().map((name) => (
          <option key={name}>{name}</option>
        ))}
        <option value=" ">Another argument</option>
      </Select>
    </div>
  );
}
