import { Wrench } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { Checkbox, EmptyState, Panel, Select } from '../../ui/index.ts';
import { UserToolsDocument, type PolicyUserInput } from '../generated/operations.ts';
import { useDialogs } from '../parts/dialogs.tsx';
import { Named } from '../parts/display.tsx';
import { NoMatch, useSearch } from '../parts/filters.tsx';
import { NameOptions } from '../parts/name-options.tsx';
import { PagedTable } from '../parts/paging.tsx';
import { AgentOptions, type Caller, ExplainDialog } from './explain.tsx';
import { AnswerBadge, MendLink } from './obstacles.tsx';
import { UnlistedConnections } from './unlisted-connections.tsx';

/** The chosen project's tools as one user gets them, each with the rule that decides it. */
export function UserTools({ who, user }: { who: string; user: PolicyUserInput }): ReactNode {
  const { open } = useDialogs();
  const [way, setWay] = useState('analyst');
  const [kind, name] = way.split('/');
  const caller: Caller = name ? { [kind!]: name } : { agent: way };
  const [includeDenied, setIncludeDenied] = useState(true);
  const [search, searchBox] = useSearch('Find a tool');
  return (
    <>
      <UnlistedConnections />
      <Panel
        flush
        title={`Tools for ${who}`}
        description="In this project. Choose a tool to see why, or to try arguments."
        actions={
          <>
            {searchBox}
            <Checkbox
              label="Show denied"
              checked={includeDenied}
              onChange={({ target }) => setIncludeDenied(target.checked)}
            />
            <Select
              aria-label="Through"
              value={way}
              onChange={({ target }) => setWay(target.value)}
            >
              <AgentOptions />
              <optgroup label="One flow">
                <NameOptions kind="flow" prefix="flow/" />
              </optgroup>
              <optgroup label="One MCP server">
                <NameOptions kind="mcp_server" prefix="mcpServer/" />
              </optgroup>
            </Select>
          </>
        }
      >
        <PagedTable
          label="Tools"
          query={UserToolsDocument}
          variables={{ user, ...caller, includeDenied, search }}
          select={(data) => data.userTools}
          rowKey={({ tool }) => tool.path}
          empty={
            search ? (
              <NoMatch />
            ) : (
              <EmptyState icon={Wrench} title="No tools">
                The tools of a connection that needs a sign-in are known once someone has connected.
              </EmptyState>
            )
          }
          columns={[
            {
              header: 'Tool',
              cell: ({ tool }) => (
                <Named
                  name={tool.name}
                  detail={tool.path}
                  onClick={() =>
                    open((props) => (
                      <ExplainDialog
                        who={who}
                        user={user}
                        tool={tool.path}
                        caller={caller}
                        {...props}
                      />
                    ))
                  }
                />
              ),
            },
            { header: 'Decision', cell: (answer) => <AnswerBadge {...answer} /> },
            {
              header: 'Why',
              cell: ({ rule, reason, obstacle }) => (
                <div className="prose-cell small">
                  {obstacle?.reason ?? reason} {obstacle && <MendLink obstacle={obstacle} />}
                  <br />
                  <code className="muted">{rule}</code>
                </div>
              ),
            },
          ]}
        />
      </Panel>
    </>
  );
}
