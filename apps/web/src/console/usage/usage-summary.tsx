import type { ReactNode } from 'react';
import { Loaded } from '../../ui/index.ts';
import { useRead } from '../api/graphql.ts';
import { UsageDocument } from '../generated/operations.ts';
import { milliseconds } from '../parts/text.ts';
import { BarChart, compact } from './bar-chart.tsx';
import { cachedShare, costText } from './spending.ts';

const day = new Intl.DateTimeFormat(undefined, { month: 'short', day: 'numeric', timeZone: 'UTC' });
const hour = new Intl.DateTimeFormat(undefined, { timeStyle: 'short', timeZone: 'UTC' });

/** The start of the last few days, today included. Usage is summed by whole UTC days. */
export function startOfDays(days: number): string {
  const start = new Date();
  start.setUTCHours(-24 * (days - 1), 0, 0, 0);
  return start.toISOString();
}

export function UsageSummary({ days, brief }: { days: number; brief?: boolean }): ReactNode {
  const query = useRead(UsageDocument, {
    from: startOfDays(days),
    interval: days === 1 ? 'hour' : 'day',
  });
  const labelOf = ({ start }: { start: string }): string =>
    (days === 1 ? hour : day).format(new Date(start));
  return (
    <Loaded query={query} rows={6}>
      {({ usage, usageOverTime: points }) => (
        <div className="stack roomy" aria-busy={query.isPlaceholderData}>
          <dl className="figures">
            {Object.entries({
              'Tool calls': compact(usage.calls),
              Errors: compact(usage.errors),
              Refusals: compact(usage.refusals),
              'Mean latency': milliseconds(usage.meanLatencyMs),
              'Model tokens': compact(usage.inputTokens + usage.outputTokens),
              ...(!brief && { 'Cached input': cachedShare(usage) }),
              ...(usage.cost > 0 && { Cost: costText(usage.cost) }),
            }).map(([label, value]) => (
              <div key={label} className="panel">
                <dt className="muted small">{label}</dt>
                <dd>{value}</dd>
              </div>
            ))}
          </dl>
          <BarChart
            title={brief ? `Tool calls in the last ${days} days` : 'Tool calls'}
            points={points}
            labelOf={labelOf}
            series={[
              {
                label: 'Succeeded',
                tone: 'accent',
                valueOf: ({ calls, errors }) => calls - errors,
              },
              { label: 'Failed', tone: 'danger', valueOf: ({ errors }) => errors },
              { label: 'Refused', tone: 'warning', valueOf: ({ refusals }) => refusals },
            ]}
          />
          {!brief && (
            <div className="columns">
              <BarChart
                title="Mean latency"
                points={points}
                labelOf={labelOf}
                series={[
                  {
                    label: 'Milliseconds',
                    tone: 'accent',
                    valueOf: ({ meanLatencyMs }) => Math.round(meanLatencyMs ?? 0),
                  },
                ]}
              />
              <BarChart
                title="Model tokens"
                points={points}
                labelOf={labelOf}
                series={[
                  {
                    label: 'Read from cache',
                    tone: 'neutral',
                    valueOf: (point) => point.cachedInputTokens,
                  },
                  {
                    label: 'Other input',
                    tone: 'accent',
                    valueOf: (point) =>
                      point.inputTokens - point.cachedInputTokens - point.cacheWriteTokens,
                  },
                  {
                    label: 'Written to cache',
                    tone: 'warning',
                    valueOf: (point) => point.cacheWriteTokens,
                  },
                  { label: 'Output', tone: 'success', valueOf: ({ outputTokens }) => outputTokens },
                ]}
              />
            </div>
          )}
        </div>
      )}
    </Loaded>
  );
}
