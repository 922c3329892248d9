import { Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { type JsonObject, lowBudgetShare } from '#contracts';
import { Badge, Button, Field, FormDialog, Input, Loaded, Panel, Select } from '../../ui/index.ts';
import { useMutate, useRead } from '../api/graphql.ts';
import {
  BudgetsDocument,
  type BudgetsQuery,
  UpdateResourceDocument,
} from '../generated/operations.ts';
import { type Closable, useDialogs } from '../parts/dialogs.tsx';
import { Options } from '../parts/filters.tsx';
import { costText } from './spending.ts';

type Standing = BudgetsQuery['budgets'][number];
type Budget = Standing['budget'];

const owners: Record<string, string> = {
  user: 'Each user',
  customer: 'Each customer',
  project: 'The whole project',
};

const limitOf = ({ tokens, cost }: Budget): number => tokens ?? cost!;
const amountText = (budget: Budget, amount: number): string =>
  budget.tokens ? `${amount.toLocaleString()} tokens` : costText(amount);
const titleOf = (budget: Budget): string =>
  `${owners[budget.per]}: ${budget.tokens ? '' : 'a cost of '}${amountText(budget, limitOf(budget))} a ${budget.period}`;

export function Budgets(): ReactNode {
  const query = useRead(BudgetsDocument, {}, { follow: true });
  const mutate = useMutate();
  const { open, confirm } = useDialogs();
  const { budgets = [], resource } = query.data ?? {};

  /** Puts a budget in the place of the one at this index, after the last, or removes that one. */
  function save(index: number, ...budget: JsonObject[]): Promise<unknown> {
    const written = budgets.map(({ budget: { tokens, cost, ...rest } }): JsonObject => ({
      ...rest,
      ...(tokens ? { tokens } : { cost }),
    }));
    const values = { budgets: written.toSpliced(index, 1, ...budget) };
    const edit = { kind: 'project', name: 'gangway', version: resource?.version, values } as const;
    return mutate(UpdateResourceDocument, edit, 'Saved.');
  }
  const edit = (index: number): void =>
    open((props) => (
      <BudgetDialog
        budget={budgets[index]?.budget}
        save={(budget) => save(index, budget)}
        {...props}
      />
    ));

  return (
    <Panel
      title="Budgets"
      description="Past a budget, chats and flows’ agent steps are refused until it resets."
      actions={
        <Button icon={Plus} disabled={!query.data} onClick={() => edit(budgets.length)}>
          Add a budget
        </Button>
      }
    >
      <Loaded query={query} rows={2}>
        {() => (
          <div className="stack">
            {budgets.length === 0 && (
              <p className="muted">There is none, so nothing limits spend.</p>
            )}
            {budgets.map((standing, index) => (
              <BudgetUse key={index} {...standing}>
                <Button size="small" onClick={() => edit(index)}>
                  Change
                </Button>
                <Button
                  size="small"
                  onClick={() =>
                    confirm({
                      title: 'Remove this budget?',
                      description: `${titleOf(standing.budget)}.`,
                      submitLabel: 'Remove',
                      action: () => save(index),
                    })
                  }
                >
                  Remove
                </Button>
              </BudgetUse>
            ))}
          </div>
        )}
      </Loaded>
    </Panel>
  );
}

function BudgetUse({
  budget,
  resetsAt,
  top,
  children,
}: Standing & { children: ReactNode }): ReactNode {
  const limit = limitOf(budget);
  const resets = new Date(resetsAt).toLocaleString(undefined, {
    dateStyle: 'medium',
    timeStyle: 'short',
  });
  return (
    <section className="budget" aria-label={titleOf(budget)}>
      <header className="inline">
        <strong>{titleOf(budget)}</strong>
        <span className="muted small grow">Resets {resets}, your time</span>
        {children}
      </header>
      {top.length === 0 && <p className="muted small">Nothing used yet.</p>}
      {top.map(({ key, label, used }) => (
        <div key={key} className="budget-use">
          <span>{label || 'Everyone'}</span>
          <meter
            aria-label={`Used by ${label || 'everyone'}`}
            value={used}
            max={limit}
            high={limit * lowBudgetShare}
          />
          <span>{amountText(budget, used)}</span>
          {used >= limit * lowBudgetShare && (
            <Badge tone={used >= limit ? 'danger' : 'warning'}>
              {used >= limit ? 'Used up' : 'Nearly used up'}
            </Badge>
          )}
        </div>
      ))}
    </section>
  );
}

function BudgetDialog({
  budget,
  save,
  onClose,
}: Closable & { budget?: Budget; save: (budget: JsonObject) => Promise<unknown> }): ReactNode {
  const submit = (values: FormData): Promise<unknown> =>
    save({
      per: values.get('per'),
      period: values.get('period'),
      [values.get('measure') as string]: Number(values.get('limit')),
    });
  return (
    <FormDialog
      title={budget ? 'Change the budget' : 'Add a budget'}
      description="What has been used since the period began counts too."
      submitLabel="Save"
      onSubmit={submit}
      onClose={onClose}
    >
      <Field label="For">
        <Select name="per" defaultValue={budget?.per}>
          <Options labels={owners} />
        </Select>
      </Field>
      <Field label="Period" hint="In UTC. A week begins on Monday.">
        <Select name="period" defaultValue={budget?.period}>
          <Options labels={{ day: 'A day', week: 'A week', month: 'A month' }} />
        </Select>
      </Field>
      <Field label="Count" hint="To count cost, every model needs prices.">
        <Select name="measure" defaultValue={budget?.cost ? 'cost' : 'tokens'}>
          <Options labels={{ tokens: 'Tokens', cost: 'Cost' }} />
        </Select>
      </Field>
      <Field label="Limit">
        <Input
          required
          name="limit"
          type="number"
          min={0}
          step="any"
          defaultValue={budget && limitOf(budget)}
        />
      </Field>
    </FormDialog>
  );
}
