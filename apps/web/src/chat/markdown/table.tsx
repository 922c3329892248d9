import type { Token, Tokens } from 'marked';
import type { ReactNode } from 'react';

/** A column is as wide as its text up to this many characters, and wraps beyond that. */
const comfortableWidth = 24;

interface TableProps {
  table: Tokens.Table;
  draw(tokens: Token[]): ReactNode;
}

export function Table({ table, draw }: TableProps): ReactNode {
  const row = (cells: Tokens.TableCell[], key?: number): ReactNode => (
    <tr key={key}>
      {cells.map(({ header, align, text, tokens }, index) => {
        const Cell = header ? 'th' : 'td';
        const minWidth = `${Math.min(text.length, comfortableWidth)}ch`;
        return (
          <Cell key={index} style={{ textAlign: align ?? undefined, minWidth }}>
            {draw(tokens)}
          </Cell>
        );
      })}
    </tr>
  );
  return (
    <div className="table-scroll" role="group" aria-label="Table" tabIndex={0}>
      <table className="table">
        <thead>{row(table.header)}</thead>
        <tbody>{table.rows.map(row)}</tbody>
      </table>
    </div>
  );
}
