import { ChartColumn } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { EmptyState, Page, Panel } from '../../ui/index.ts';
import { UsageByDocument, type UsageDimension, type UsageOrder } from '../generated/operations.ts';
import { Named } from '../parts/display.tsx';
import { Choice } from '../parts/filters.tsx';
import { PagedTable } from '../parts/paging.tsx';
import { milliseconds } from '../parts/text.ts';
import { cachedShare, costText } from './spending.ts';
import { startOfDays, UsageSummary } from './usage-summary.tsx';

const ranges: Record<string, string> = {
  '1': 'Today',
  '7': 'Last 7 days',
  '30': 'Last 30 days',
  '90': 'Last 90 days',
};
const dimensions: Record<UsageDimension, string> = {
  connector: 'By connection',
  tool: 'By tool',
  user: 'By user',
  customer: 'By customer',
  model: 'By model',
};
const orders: Record<UsageOrder, string> = {
  calls: 'Most calls',
  errors: 'Most errors',
  refusals: 'Most refusals',
  latency: 'Slowest',
  tokens: 'Most tokens',
  cost: 'Highest cost',
};
const auditTerms: Record<UsageDimension, string> = {
  connector: 'connector',
  tool: 'target',
  user: 'userId',
  customer: 'customer',
  model: 'target',
};

export default function UsagePage(): ReactNode {
  const [days, setDays] = useState('30');
  const [by, setBy] = useState<UsageDimension>('connector');
  const [orderBy, setOrderBy] = useState<UsageOrder>('calls');
  const from = startOfDays(Number(days));
  return (
    <Page
      title="Usage"
      description="Calls, errors, latency and model tokens in this project. Days and hours are in UTC."
      actions={<Choice label="Range" value={days} options={ranges} onChange={setDays} />}
    >
      <UsageSummary days={Number(days)} />
      <Panel
        flush
        title="Breakdown"
        description="Choose a name to see its audit records."
        actions={
          <>
            <Choice label="Count by" value={by} options={dimensions} onChange={setBy} />
            <Choice label="Order" value={orderBy} options={orders} onChange={setOrderBy} />
          </>
        }
      >
        <PagedTable
          label="Breakdown"
          query={UsageByDocument}
          variables={{ from, by, orderBy }}
          select={(data) => data.usageBy}
          rowKey={({ key }) => key}
          empty={<EmptyState icon={ChartColumn} title="No usage in this time" />}
          columns={[
            {
              header: 'Name',
              cell: ({ key, label }) => (
                <Named
                  name={label}
                  to={`/console/audit?${new URLSearchParams({ [auditTerms[by]]: key, from })}`}
                />
              ),
            },
            { header: 'Calls', align: 'end', cell: ({ calls }) => calls.toLocaleString() },
            { header: 'Errors', align: 'end', cell: ({ errors }) => errors.toLocaleString() },
            { header: 'Refusals', align: 'end', cell: ({ refusals }) => refusals.toLocaleString() },
            {
              header: 'Mean latency',
              align: 'end',
              cell: ({ meanLatencyMs }) => milliseconds(meanLatencyMs),
            },
            {
              header: 'Tokens',
              align: 'end',
              cell: ({ inputTokens, outputTokens }) =>
                (inputTokens + outputTokens).toLocaleString(),
            },
            { header: 'From cache', align: 'end', cell: (row) => cachedShare(row) },
            { header: 'Cost', align: 'end', cell: ({ cost }) => costText(cost) },
          ]}
        />
      </Panel>
    </Page>
  );
}
