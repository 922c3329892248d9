import { X } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { Button, Field, Select, Textarea } from '../../ui/index.ts';
import type { PolicyChoicesQuery } from '../generated/operations.ts';
import { Options } from '../parts/filters.tsx';
import { conditionOf, type Subject, whoOf } from './who.ts';

export type Choices = PolicyChoicesQuery['policyChoices'];

const modes = {
  everyone: 'Everyone',
  only: 'Only these people',
  except: 'Everyone except',
  written: 'Those who meet a condition',
};
type Mode = keyof typeof modes;

function labelOf({ kind, name }: Subject): string {
  return { admins: 'Admins', group: `Group ${name}`, person: name }[kind];
}

interface WhoPickerProps {
  label: string;
  condition: string;
  error?: string;
  choices?: Choices;
  onChange: (condition: string) => void;
}

/** Writes a condition from groups and people. One that it cannot read stays text. */
export function WhoPicker({
  label,
  condition,
  error,
  choices,
  onChange,
}: WhoPickerProps): ReactNode {
  const [chosen, setChosen] = useState<Mode>();
  const who = whoOf(condition);
  const subjects = who?.subjects ?? [];
  let mode: Mode = who?.except ? 'except' : 'only';
  if (mode === 'except' && subjects.length === 0 && chosen !== 'except') mode = 'everyone';
  if (!who || chosen === 'written') mode = 'written';

  function change(next: Mode, named: Subject[]): void {
    setChosen(next);
    if (next === 'written') return;
    onChange(conditionOf({ except: next !== 'only', subjects: next === 'everyone' ? [] : named }));
  }

  const optionsOf = (kind: Subject['kind'], names: string[] = []): ReactNode =>
    [...new Set(names)]
      .filter((name) => !subjects.some((one) => one.kind === kind && one.name === name))
      .map((name) => (
        <option key={name} value={JSON.stringify({ kind, name })}>
          {labelOf({ kind, name })}
        </option>
      ));

  return (
    <div className="stack tight">
      <Field label={label} error={mode !== 'written' && error}>
        <Select value={mode} onChange={({ target }) => change(target.value as Mode, subjects)}>
          <Options labels={modes} />
        </Select>
      </Field>
      {mode === 'written' && (
        <Field
          label="Condition"
          error={error}
          hint={
            <>
              Such as <code>{'{{ has "support" .user.groups }}'}</code>, which also names a group
              that no member is in.
            </>
          }
        >
          <Textarea
            mono
            rows={1}
            value={condition}
            onChange={({ target }) => {
              setChosen('written');
              onChange(target.value);
            }}
          />
        </Field>
      )}
      {(mode === 'only' || mode === 'except') && (
        <div className="row">
          {subjects.map((subject, index) => (
            <Button
              key={index}
              size="small"
              aria-label={`Remove ${labelOf(subject)}`}
              onClick={() => change(mode, subjects.toSpliced(index, 1))}
            >
              {labelOf(subject)} <X />
            </Button>
          ))}
          <div className="grow">
            <Select
              aria-label="Add a group or person"
              value=""
              onChange={({ target }) =>
                change(mode, [...subjects, JSON.parse(target.value) as Subject])
              }
            >
              <option value="">
                {subjects.length > 0 ? 'Add another…' : 'Nobody yet. Add a group or person…'}
              </option>
              {optionsOf('admins', [''])}
              <optgroup label="Groups">{optionsOf('group', choices?.groups)}</optgroup>
              <optgroup label="People">
                {optionsOf(
                  'person',
                  choices?.people.map(({ email }) => email),
                )}
              </optgroup>
            </Select>
          </div>
        </div>
      )}
    </div>
  );
}
