import { ChevronLeft, ChevronRight } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { Button, Loaded, Table, type Column } from '../../ui/index.ts';
import { useRead, type Given, type Operation, type ReadOptions } from '../api/graphql.ts';

interface PageInfo {
  endCursor: string | null;
  hasNextPage: boolean;
}

export interface Cursor {
  after: string | undefined;
  trail: string[];
  go(trail: string[]): void;
}

/** Where a reader is in a list. It goes back to the start when `filter` changes. */
export function useCursor(filter: unknown): Cursor {
  const key = JSON.stringify(filter);
  const [place, setPlace] = useState({ key, trail: [] as string[] });
  const trail = place.key === key ? place.trail : [];
  return { after: trail.at(-1), trail, go: (next) => setPlace({ key, trail: next }) };
}

export function Pager({
  label,
  cursor: { trail, go },
  pageInfo,
}: {
  label: string;
  cursor: Cursor;
  pageInfo: PageInfo;
}): ReactNode {
  const { endCursor, hasNextPage } = pageInfo;
  if (trail.length === 0 && !hasNextPage) return null;
  // The page before is still shown while the next one loads.
  const next = (): unknown => endCursor && endCursor !== trail.at(-1) && go([...trail, endCursor]);
  return (
    <nav className="pager" aria-label={`Pages of ${label}`}>
      <span className="muted small grow" role="status">
        {label}, page {trail.length + 1}
      </span>
      <Button
        size="small"
        icon={ChevronLeft}
        disabled={trail.length === 0}
        onClick={() => go(trail.slice(0, -1))}
      >
        Previous
      </Button>
      <Button size="small" icon={ChevronRight} disabled={!hasNextPage} onClick={next}>
        Next
      </Button>
    </nav>
  );
}

interface PagedTableProps<Data, Variables, Row> extends ReadOptions<Data> {
  label: string;
  /** A query that takes `$after`. */
  query: Operation<Data, Variables>;
  variables: NoInfer<Given<Variables>>;
  select: (data: Data) => { nodes: Row[]; pageInfo: PageInfo } | undefined;
  columns: Column<NoInfer<Row>>[];
  rowKey: (row: NoInfer<Row>) => string;
  empty: ReactNode;
}

export function PagedTable<Data, Variables, Row>({
  query,
  variables,
  select,
  pollWhile,
  follow,
  ...table
}: PagedTableProps<Data, Variables, Row>): ReactNode {
  const cursor = useCursor(variables);
  const result = useRead(query, { ...variables, after: cursor.after }, { pollWhile, follow });
  return (
    <Loaded query={result} rows={4}>
      {(data) => {
        const page = select(data);
        return (
          <div className="listing" aria-busy={result.isPlaceholderData}>
            <Table rows={page?.nodes ?? []} {...table} />
            {page && <Pager label={table.label} cursor={cursor} pageInfo={page.pageInfo} />}
          </div>
        );
      }}
    </Loaded>
  );
}

/** The column of a row's buttons, but for its `cell`. */
export const actionsColumn = { header: 'Actions', hideHeader: true, align: 'end' } as const;
