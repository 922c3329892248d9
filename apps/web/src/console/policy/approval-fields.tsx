import type { ReactNode } from 'react';
import { Field, Select, Switch } from '../../ui/index.ts';
import { Options } from '../parts/filters.tsx';
import type { RuleForm } from './policy-form.ts';
import { type Choices, WhoPicker } from './who-picker.tsx';

const waits: Record<string, string> = {
  '': '15 minutes',
  '1h': '1 hour',
  '4h': '4 hours',
  '1d': '1 day',
  '3d': '3 days',
  '7d': '7 days',
};

interface ApprovalFieldsProps {
  rule: RuleForm;
  errors: { approvers?: string; expires?: string };
  choices?: Choices;
  onChange: (change: Partial<RuleForm>) => void;
}

/** Who approves the calls of an `ask` rule, and how long they have. */
export function ApprovalFields({
  rule,
  errors,
  choices,
  onChange,
}: ApprovalFieldsProps): ReactNode {
  const { approvers } = rule;
  const expires = rule.expires ?? '';
  const byOthers = typeof approvers === 'string';
  return (
    <>
      <div className="field-grid">
        <Field
          label="Who approves"
          hint={byOthers && 'They decide under Approvals, and never on a call of their own.'}
        >
          <Select
            value={byOthers ? 'others' : 'caller'}
            onChange={({ target }) =>
              // Someone who is not at the chat is unlikely to answer within minutes.
              onChange(
                target.value === 'others'
                  ? { approvers: 'false', expires: expires || '1d' }
                  : { approvers: null, expires: null },
              )
            }
          >
            <Options labels={{ caller: 'The person who asks', others: 'Someone else' }} />
          </Select>
        </Field>
        <Field label="The call waits for" error={errors.expires}>
          <Select
            value={expires}
            onChange={({ target }) => onChange({ expires: target.value || null })}
          >
            <Options labels={{ ...waits, [expires]: waits[expires] ?? expires }} />
          </Select>
        </Field>
      </div>
      {byOthers ? (
        <div role="group" aria-label="Approvers">
          <WhoPicker
            label="Who may approve"
            condition={approvers}
            error={errors.approvers}
            choices={choices}
            onChange={(condition) => onChange({ approvers: condition })}
          />
        </div>
      ) : (
        <Switch
          label="Ask every time: offer no approval that lasts"
          checked={rule.remember === false}
          onChange={({ target }) => onChange({ remember: target.checked ? false : null })}
        />
      )}
    </>
  );
}
