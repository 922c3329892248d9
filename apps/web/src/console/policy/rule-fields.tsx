import { ChevronDown, Plus, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { Alert, Button, Field, IconButton, Input, Menu, MenuItem, Select } from '../../ui/index.ts';
import { Options } from '../parts/filters.tsx';
import { ApprovalFields } from './approval-fields.tsx';
import { ArgumentPicker } from './argument-picker.tsx';
import { blankRule, namesOf, type RuleForm, type RuleList } from './policy-form.ts';
import { type Choices, WhoPicker } from './who-picker.tsx';

const lists: Record<
  RuleList,
  { title: string; about: string; examples: Record<string, Partial<RuleForm>> }
> = {
  include: {
    title: 'Allow only',
    about: 'With any rule here, all other tools are denied.',
    examples: {
      'Read-only tools, for everyone': { read_only: 'true' },
      'All tools, for admins': { if: '{{ .user.admin }}', names: '*' },
    },
  },
  exclude: {
    title: 'Deny',
    about: 'A match here always wins. Rules hold for tools that are added later, too.',
    examples: {
      'Contractors are read-only': {
        if: '{{ has "contractors" .user.groups }}',
        read_only: 'false',
      },
      'Only admins delete': { if: '{{ not .user.admin }}', names: 'delete*' },
      'No push to main': {
        names: 'push*',
        arguments: [{ name: 'branch', operator: 'is', value: 'main', text: true }],
      },
    },
  },
  ask: {
    title: 'Ask first',
    about: 'The call waits until the person, or someone else, approves its exact arguments.',
    examples: { 'Before anything that writes': { read_only: 'false' } },
  },
};

type Messages = Record<string, string | undefined>;

interface RuleFieldsProps {
  list: RuleList;
  rules: RuleForm[];
  errors: Messages;
  warnings: Messages;
  choices?: Choices;
  onChange: (rules: RuleForm[]) => void;
}

export function RuleFields({
  list,
  rules,
  errors,
  warnings,
  choices,
  onChange,
}: RuleFieldsProps): ReactNode {
  const { title, about, examples } = lists[list];
  return (
    <div className="stack tight rule-list">
      <div className="row">
        <div className="grow">
          <h3>{title}</h3>
          <p className="muted small">{about}</p>
        </div>
        <Menu
          trigger={
            <Button size="small" icon={Plus} aria-label={`Add rule: ${title}`}>
              Add rule <ChevronDown />
            </Button>
          }
        >
          {Object.entries({ 'Blank rule': {}, ...examples }).map(([label, example]) => (
            <MenuItem
              key={label}
              onSelect={() => onChange([...rules, { ...blankRule, ...example }])}
            >
              {label}
            </MenuItem>
          ))}
        </Menu>
      </div>
      {rules.map((rule, index) => {
        const key = `${list}[${index}]`;
        const label = `${title}, rule ${index + 1}`;
        const edit = (change: Partial<RuleForm>): void =>
          onChange(rules.with(index, { ...rule, ...change }));
        const names = namesOf(rule.names);
        const tools = choices?.tools ?? [];
        const named = tools.filter(({ name }) => names.includes(name));
        const warning = ['', '.if', '.names', '.arguments', '.approvers']
          .map((field) => warnings[key + field] ?? '')
          .join(' ')
          .trim();
        return (
          <fieldset key={index} className="rule" aria-label={label}>
            <div className="row">
              <code className="muted small grow">{key}</code>
              <IconButton
                size="small"
                icon={X}
                label={`Remove ${label}`}
                onClick={() => onChange(rules.toSpliced(index, 1))}
              />
            </div>
            <div className="field-grid">
              <WhoPicker
                label="For whom"
                condition={rule.if}
                error={errors[`${key}.if`]}
                choices={choices}
                onChange={(condition) => edit({ if: condition })}
              />
              <Field label="Kind of tool">
                <Select
                  value={rule.read_only}
                  onChange={({ target }) => edit({ read_only: target.value })}
                >
                  <Options
                    labels={{ '': 'Any', true: 'Read-only tools', false: 'Tools that may write' }}
                  />
                </Select>
              </Field>
              <div className="stack tight">
                <Field label="Tool names" error={errors[`${key}.names`] ?? errors[key]}>
                  <Input
                    mono
                    placeholder="Any, or names such as delete_*"
                    value={rule.names}
                    onChange={({ target }) => edit({ names: target.value })}
                  />
                </Field>
                <Select
                  aria-label="Add a tool"
                  value=""
                  onChange={({ target }) => edit({ names: [...names, target.value].join(', ') })}
                >
                  <option value="">Add a tool…</option>
                  <option value="*">Every tool</option>
                  {tools
                    .filter(({ name }) => !names.includes(name))
                    .map(({ name }) => (
                      <option key={name} value={name}>
                        {name}
                      </option>
                    ))}
                </Select>
              </div>
              <ArgumentPicker
                value={rule.arguments}
                tools={named.length > 0 ? named : tools}
                error={errors[`${key}.arguments`]}
                onChange={(value) => edit({ arguments: value })}
              />
            </div>
            {list === 'ask' && (
              <ApprovalFields
                rule={rule}
                errors={{
                  approvers: errors[`${key}.approvers`],
                  expires: errors[`${key}.expires`],
                }}
                choices={choices}
                onChange={edit}
              />
            )}
            {warning && <Alert tone="warning">{warning}</Alert>}
          </fieldset>
        );
      })}
    </div>
  );
}
