import { ChevronDown, Plus, X } from 'lucide-react';
import type { ReactNode } from 'react';
import {
  Alert,
  Button,
  Field,
  IconButton,
  Input,
  Menu,
  MenuItem,
  Select,
  Textarea,
} from '../../ui/index.ts';
import { Options } from '../parts/filters.tsx';
import { blankRule, type RuleForm, type RuleList } from './policy-form.ts';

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
      'No push to main': { names: 'push*', arguments: '{"branch": ["main"]}' },
    },
  },
  ask: {
    title: 'Ask first',
    about: 'The call waits until the person approves its exact arguments.',
    examples: { 'Before anything that writes': { read_only: 'false' } },
  },
};

type Messages = Record<string, string | undefined>;

interface RuleFieldsProps {
  list: RuleList;
  rules: RuleForm[];
  errors: Messages;
  warnings: Messages;
  onChange: (rules: RuleForm[]) => void;
}

export function RuleFields({
  list,
  rules,
  errors,
  warnings,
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
        const control = (field: Exclude<keyof RuleForm, 'remember'>) => ({
          value: rule[field],
          onChange: (event: { target: { value: string } }) =>
            onChange(rules.with(index, { ...rule, [field]: event.target.value })),
        });
        const warning = ['', '.if', '.names', '.arguments']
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
              <Field label="For whom" error={errors[`${key}.if`]}>
                <Textarea mono rows={1} placeholder="true" {...control('if')} />
              </Field>
              <Field label="Tool names" error={errors[`${key}.names`] ?? errors[key]}>
                <Input mono placeholder="Any, or names and globs" {...control('names')} />
              </Field>
              <Field label="Kind of tool">
                <Select {...control('read_only')}>
                  <Options
                    labels={{ '': 'Any', true: 'Read-only tools', false: 'Tools that may write' }}
                  />
                </Select>
              </Field>
              <Field label="Only with these arguments" error={errors[`${key}.arguments`]}>
                <Input mono placeholder="Any" {...control('arguments')} />
              </Field>
            </div>
            {warning && <Alert tone="warning">{warning}</Alert>}
          </fieldset>
        );
      })}
    </div>
  );
}
