import { Grid3x3 } from 'lucide-react';
import type { ReactNode } from 'react';
import { EmptyState, Loaded, Panel, Select } from '../../ui/index.ts';
import { useRead } from '../api/graphql.ts';
import {
  PolicyGridDocument,
  type EditableFragment,
  type SecurityInput,
  type Verdict,
} from '../generated/operations.ts';
import { useDialogs } from '../parts/dialogs.tsx';
import { Named } from '../parts/display.tsx';
import { NoMatch, useSearch } from '../parts/filters.tsx';
import { Pager, useCursor } from '../parts/paging.tsx';
import { AgentOptions, ExplainDialog, type Caller } from './explain.tsx';
import { verdictIcons, verdicts } from './verdicts.tsx';

interface PolicyGridProps {
  resource: EditableFragment;
  /** An unsaved block to show in place of the saved one. */
  security?: SecurityInput;
  agent: string;
  onAgent?: (agent: string) => void;
}

export function PolicyGrid({
  resource: { kind, name },
  security,
  agent,
  onAgent,
}: PolicyGridProps): ReactNode {
  const { open } = useDialogs();
  const [search, searchBox] = useSearch('Find a person');
  const people = useCursor(search);
  const tools = useCursor(agent);
  const query = useRead(PolicyGridDocument, {
    kind,
    name,
    security,
    agent,
    search,
    after: people.after,
    toolsAfter: tools.after,
  });
  const callers: Partial<Record<typeof kind, Caller>> = {
    agent: { agent: name },
    flow: { flow: name },
    mcp_server: { mcpServer: name },
  };
  const caller = callers[kind] ?? { agent };

  return (
    <Panel
      flush
      title="Who gets which tool"
      description={security ? 'With your unsaved edits.' : 'As saved. Choose a cell to see why.'}
      actions={
        <>
          {searchBox}
          {onAgent && (
            <Select
              aria-label="Agent"
              value={agent}
              onChange={({ target }) => onAgent(target.value)}
            >
              <AgentOptions />
            </Select>
          )}
        </>
      }
    >
      <Loaded query={query} rows={4}>
        {({ policyGrid: grid }) => {
          if (grid.tools.nodes.length === 0)
            return (
              <EmptyState icon={Grid3x3} title="No tools are known yet">
                Rules can be written now. They hold for tools that are found later.
              </EmptyState>
            );
          if (grid.rows.nodes.length === 0) return <NoMatch />;
          return (
            <div aria-busy={query.isPlaceholderData}>
              <div className="table-scroll" role="group" aria-label="People by tools" tabIndex={0}>
                <table className="table policy-grid">
                  <thead>
                    <tr>
                      <th scope="col">Person</th>
                      {grid.tools.nodes.map((tool) => (
                        <th key={tool.path} scope="col" title={tool.path}>
                          <code>{tool.name}</code>
                        </th>
                      ))}
                    </tr>
                  </thead>
                  <tbody>
                    {grid.rows.nodes.map(({ user, verdicts: row }) => (
                      <tr key={user.id}>
                        <th scope="row">
                          <Named name={user.name ?? user.email} detail={user.name && user.email} />
                        </th>
                        {grid.tools.nodes.map((tool, column) => (
                          <td key={tool.path}>
                            <Cell
                              verdict={row[column]!}
                              about={`${tool.name} for ${user.email}`}
                              onClick={
                                security
                                  ? undefined
                                  : () =>
                                      open((props) => (
                                        <ExplainDialog
                                          who={user.email}
                                          user={{ id: user.id }}
                                          tool={tool.path}
                                          caller={caller}
                                          {...props}
                                        />
                                      ))
                              }
                            />
                          </td>
                        ))}
                      </tr>
                    ))}
                  </tbody>
                </table>
              </div>
              <div className="pager legend" aria-hidden>
                {Object.entries(verdicts).map(([verdict, [label, tone]]) => {
                  const Icon = verdictIcons[verdict as Verdict];
                  return (
                    <span key={verdict} className="inline muted small">
                      <span className="verdict" data-tone={tone}>
                        <Icon />
                      </span>
                      {label}
                    </span>
                  );
                })}
              </div>
              <Pager label="People" cursor={people} pageInfo={grid.rows.pageInfo} />
              <Pager label="Tools" cursor={tools} pageInfo={grid.tools.pageInfo} />
            </div>
          );
        }}
      </Loaded>
    </Panel>
  );
}

function Cell({
  verdict,
  about,
  onClick,
}: {
  verdict: Verdict;
  about: string;
  onClick?: () => void;
}): ReactNode {
  const [label, tone] = verdicts[verdict];
  const Icon = verdictIcons[verdict];
  return (
    <button
      type="button"
      className="verdict"
      data-tone={tone}
      title={`${label}: ${about}`}
      disabled={!onClick}
      onClick={onClick}
    >
      <Icon />
    </button>
  );
}
