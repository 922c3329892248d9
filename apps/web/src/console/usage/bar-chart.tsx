import { useState, type ReactNode } from 'react';
import { Button, Panel, Table, type Tone } from '../../ui/index.ts';
import './usage.css';

export const compact = new Intl.NumberFormat(undefined, {
  notation: 'compact',
  maximumFractionDigits: 1,
}).format;

interface BarChartProps<Point> {
  title: string;
  points: Point[];
  labelOf: (point: Point) => string;
  /** Stacked from the bottom. */
  series: { label: string; tone: Tone; valueOf: (point: Point) => number }[];
}

/** The top of the axis: round, and with a whole number at its middle. */
function ceiling(most: number): number {
  const unit = 10 ** Math.floor(Math.log10(Math.max(most, 1)));
  return [2, 4, 6, 8, 10].map((step) => step * unit).find((top) => top >= most)!;
}

/** Stacked bars over time. The same numbers are there as a table, for keyboards and screen readers. */
export function BarChart<Point>({
  title,
  points,
  labelOf,
  series,
}: BarChartProps<Point>): ReactNode {
  const [asTable, setAsTable] = useState(false);
  const totals = points.map((point) =>
    series.reduce((sum, { valueOf }) => sum + valueOf(point), 0),
  );
  const most = Math.max(0, ...totals);
  const top = ceiling(most);
  const peak = points[totals.indexOf(most)];
  const summary =
    most > 0 && peak ? `highest at ${labelOf(peak)}, with ${compact(most)}` : 'none in this time';
  const describe = (point: Point): string =>
    [
      labelOf(point),
      ...series.map(({ label, valueOf }) => `${label}: ${valueOf(point).toLocaleString()}`),
    ].join('\n');

  return (
    <Panel
      flush={asTable}
      title={title}
      actions={
        <Button size="small" variant="ghost" onClick={() => setAsTable(!asTable)}>
          {asTable ? 'Show chart' : 'Show table'}
        </Button>
      }
    >
      {asTable ? (
        <Table
          label={title}
          rows={points}
          rowKey={(point) => String(points.indexOf(point))}
          columns={[
            { header: 'Time', cell: labelOf },
            ...series.map(({ label, valueOf }) => ({
              header: label,
              align: 'end' as const,
              cell: (point: Point) => valueOf(point).toLocaleString(),
            })),
          ]}
        />
      ) : (
        <div className="chart muted" role="img" aria-label={`${title}: ${summary}`}>
          <div className="chart-values">
            {[top, top / 2, 0].map((value) => (
              <span key={value}>{compact(value)}</span>
            ))}
          </div>
          <div className="chart-bars">
            {points.map((point, index) => (
              <div key={index} title={describe(point)}>
                {series.map(
                  ({ label, tone, valueOf }) =>
                    valueOf(point) > 0 && (
                      <span
                        key={label}
                        data-tone={tone}
                        style={{ height: `${(valueOf(point) / top) * 100}%` }}
                      />
                    ),
                )}
              </div>
            ))}
          </div>
          <div className="chart-times">
            {[0, points.length >> 1, -1].map((index, place) => (
              <span key={place}>{points.length > 0 && labelOf(points.at(index)!)}</span>
            ))}
          </div>
          <div className="chart-legend row">
            {series.map(({ label, tone }) => (
              <span key={label} data-tone={tone}>
                {label}
              </span>
            ))}
          </div>
        </div>
      )}
    </Panel>
  );
}
