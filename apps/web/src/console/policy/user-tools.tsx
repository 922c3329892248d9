import { Wrench } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { Checkbox, EmptyState, Panel, Select } from '../../ui/index.ts';
import { UserToolsDocument, type PolicyUserInput } from '../generated/operations.ts';
import { useDialogs } from '../parts/dialogs.tsx';
import { Named } from '../parts/display.tsx';
import { PagedTable } from '../parts/paging.tsx';
import { AgentOptions, ExplainDialog } from './explain.tsx';
import { VerdictBadge } from './verdicts.tsx';

/** The chosen project's tools as one user gets them, each with the rule that decides it. */
export function UserTools({ who, user }: { who: string; user: PolicyUserInput }): ReactNode {
  const { open } = useDialogs();
  const [agent, setAgent] = useState('analyst');
  const [includeDenied, setIncludeDenied] = useState(true);
  return (
    <Panel
      flush
      title={`Tools for ${who}`}
      description="In this project. Choose a tool to see why, or to try arguments."
      actions={
        <>
          <Checkbox
            label="Show denied"
            checked={includeDenied}
            onChange={({ target }) => setIncludeDenied(target.checked)}
          />
          <Select
            aria-label="Agent"
            value={agent}
            onChange={({ target }) => setAgent(target.value)}
          >
            <AgentOptions />
          </Select>
        </>
      }
    >
      <PagedTable
        label="Tools"
        query={UserToolsDocument}
        variables={{ user, agent, includeDenied }}
        select={(data) => data.userTools}
        rowKey={({ tool }) => tool.path}
        empty={
          <EmptyState icon={Wrench} title="No tools">
            The tools of a connection that needs a sign-in are known once someone has connected.
          </EmptyState>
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
                      caller={{ agent }}
                      {...props}
                    />
                  ))
                }
              />
            ),
          },
          { header: 'Decision', cell: ({ decision }) => <VerdictBadge verdict={decision} /> },
          {
            header: 'Why',
            cell: ({ rule, reason }) => (
              <div className="prose-cell small">
                {reason}
                <br />
                <code className="muted">{rule}</code>
              </div>
            ),
          },
        ]}
      />
    </Panel>
  );
}
