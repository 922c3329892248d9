import type { ReactNode } from 'react';

export interface Column<Row> {
  header: string;
  /** Leaves the header to screen readers, as over a column of buttons. */
  hideHeader?: boolean;
  align?: 'end';
  cell: (row: Row) => ReactNode;
}

interface TableProps<Row> {
  label: string;
  columns: Column<Row>[];
  rows: readonly Row[];
  rowKey: (row: Row) => string;
  /** Shown in place of a table with no rows. */
  empty?: ReactNode;
}

export function Table<Row>({ label, columns, rows, rowKey, empty }: TableProps<Row>): ReactNode {
  if (rows.length === 0 && empty) return empty;
  return (
    <div className="table-scroll" role="group" aria-label={label} tabIndex={0}>
      <table className="table" aria-label={label}>
        <thead>
          <tr>
            {columns.map(({ header, hideHeader, align }) => (
              <th key={header} scope="col" data-align={align}>
                <span className={hideHeader ? 'visually-hidden' : undefined}>{header}</span>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <tr key={rowKey(row)}>
              {columns.map(({ header, hideHeader, align, cell }) => (
                <td key={header} data-align={align} data-label={hideHeader ? undefined : header}>
                  {cell(row)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
