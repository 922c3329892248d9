import { Coins, Download } from 'lucide-react';
import type { ReactNode } from 'react';
import { encode } from '#client';
import { useSession } from '../../session/session.tsx';
import {
  Alert,
  type Column,
  EmptyState,
  Field,
  Input,
  Page,
  Panel,
  Select,
} from '../../ui/index.ts';
import { useRead } from '../api/graphql.ts';
import { SpendDocument, type SpendDimension, type SpendQuery } from '../generated/operations.ts';
import { Options, useParam } from '../parts/filters.tsx';
import { PagedTable } from '../parts/paging.tsx';
import { Budgets } from './budgets.tsx';
import { cachedShare, costText } from './spending.ts';
import './usage.css';

type Row = SpendQuery['spend']['nodes'][number];

const dimensions: Record<SpendDimension, string> = {
  customer: 'Customer',
  user: 'User',
  agent: 'Agent',
  model: 'Model',
  day: 'Day',
};

const tokensOf = (row: Row): string => (row.inputTokens + row.outputTokens).toLocaleString();

const measures: Column<Row>[] = [
  { header: 'Steps', align: 'end', cell: ({ modelSteps }) => modelSteps.toLocaleString() },
  { header: 'Tokens', align: 'end', cell: tokensOf },
  { header: 'From cache', align: 'end', cell: cachedShare },
  { header: 'Cost', align: 'end', cell: ({ cost }) => costText(cost) },
];

export default function SpendPage(): ReactNode {
  return (
    <Page
      title="Spend"
      description="What models have cost in this project, in the currency of their prices. Days are in UTC."
    >
      <Budgets />
      <Breakdown />
    </Page>
  );
}

function Breakdown(): ReactNode {
  const { organisation, project } = useSession();
  const today = new Date().toISOString().slice(0, 10);
  const [first, setFirst] = useParam('from', `${today.slice(0, 8)}01`);
  const [last, setLast] = useParam('to', today);
  const [one, setOne] = useParam('by', 'model');
  const [other, setOther] = useParam('and');
  const by = [...new Set([one, other])].filter((name): name is SpendDimension =>
    Object.hasOwn(dimensions, name),
  );
  const range = { from: `${first}T00:00:00Z`, to: `${last}T23:59:59Z` };
  const total = useRead(SpendDocument, { ...range, by: [] }).data?.spend.nodes[0];
  const exportUrl = encode`/v1/orgs/${organisation.slug}/projects/${project!.slug}/spend`;
  // A date that is half typed has no value.
  const date = (value: string, set: (day: string) => void): ReactNode => (
    <Input
      type="date"
      defaultValue={value}
      onChange={({ target }) => target.value && set(target.value)}
    />
  );

  return (
    <Panel
      flush
      title="Breakdown"
      description={
        total &&
        `In all: ${tokensOf(total)} tokens${total.cost ? `, which cost ${costText(total.cost)}` : ''}.`
      }
      actions={
        <a
          download
          className="button"
          data-variant="secondary"
          href={`${exportUrl}?${new URLSearchParams({ ...range, by: by.join() })}`}
        >
          <Download />
          Export as CSV
        </a>
      }
    >
      <div className="spend-filters">
        <Field label="From">{date(first, setFirst)}</Field>
        <Field label="Through">{date(last, setLast)}</Field>
        <Field label="By">
          <Select value={one} onChange={({ target }) => setOne(target.value)}>
            <Options labels={dimensions} />
          </Select>
        </Field>
        <Field label="And by">
          <Select value={other} onChange={({ target }) => setOther(target.value)}>
            <Options labels={{ '': 'Nothing else', ...dimensions }} />
          </Select>
        </Field>
        {total && total.unpricedSteps > 0 && (
          <Alert tone="warning">
            The cost leaves out {total.unpricedSteps.toLocaleString()} of these steps, whose model
            had no prices.
          </Alert>
        )}
      </div>
      <PagedTable
        label="Spend"
        query={SpendDocument}
        variables={{ ...range, by }}
        select={(data: SpendQuery) => data.spend}
        rowKey={({ customer, userId, agent, model, day }) =>
          JSON.stringify([customer, userId, agent, model, day])
        }
        empty={<EmptyState icon={Coins} title="No model was used in this time" />}
        columns={[
          ...by.map((name) => ({
            header: dimensions[name],
            cell: (row: Row) => row[name] || <span className="muted">None</span>,
          })),
          ...measures,
        ]}
      />
    </Panel>
  );
}
