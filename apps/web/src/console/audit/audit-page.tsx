import { Download, RefreshCw, ScrollText } from 'lucide-react';
import type { ReactNode } from 'react';
import { encode } from '#client';
import { useSession } from '../../session/session.tsx';
import { Badge, Button, Dialog, EmptyState, Page, Panel } from '../../ui/index.ts';
import { useReload } from '../api/graphql.ts';
import {
  AuditRecordsDocument,
  OrganisationAuditRecordsDocument,
  type AuditEntryFragment,
  type Verdict,
} from '../generated/operations.ts';
import { ActionButton } from '../parts/actions.tsx';
import { useDialogs, type Closable } from '../parts/dialogs.tsx';
import { Facts, Json, Named, When } from '../parts/display.tsx';
import { NoMatch } from '../parts/filters.tsx';
import { PagedTable } from '../parts/paging.tsx';
import { milliseconds } from '../parts/text.ts';
import { costText } from '../usage/spending.ts';
import { VerdictBadge } from '../policy/verdicts.tsx';
import { AuditToolbar, auditTypes, useAuditFilter } from './audit-filter.tsx';

export default function AuditPage({
  wholeOrganisation,
}: {
  wholeOrganisation?: boolean;
}): ReactNode {
  const { organisation, project } = useSession();
  const { open } = useDialogs();
  const reload = useReload();
  const { terms, filter } = useAuditFilter();
  const scope =
    encode`/v1/orgs/${organisation.slug}` +
    (wholeOrganisation ? '' : encode`/projects/${project!.slug}`);

  return (
    <Page
      title={wholeOrganisation ? 'Organisation audit' : 'Audit log'}
      description={`Who did what, in ${wholeOrganisation ? 'every project and the organisation itself' : 'this project'}. Arguments and results are not recorded.`}
      actions={
        <>
          <ActionButton icon={RefreshCw} action={reload}>
            Refresh
          </ActionButton>
          {Object.entries({ csv: 'CSV', jsonl: 'JSON Lines' }).map(([format, name]) => (
            <a
              key={format}
              download
              className="button"
              data-variant="secondary"
              aria-label={`Export as ${name}`}
              href={`${scope}/audit?${new URLSearchParams({ ...terms, format })}`}
            >
              <Download />
              {name}
            </a>
          ))}
        </>
      }
    >
      <Panel flush>
        <AuditToolbar />
        <PagedTable
          label="Records"
          query={wholeOrganisation ? OrganisationAuditRecordsDocument : AuditRecordsDocument}
          variables={{ filter }}
          select={(data) => data.records}
          rowKey={({ id }) => id}
          empty={
            Object.keys(terms).length > 0 ? (
              <NoMatch />
            ) : (
              <EmptyState icon={ScrollText} title="Nothing has happened yet">
                Calls, refusals, connects and admin changes show here.
              </EmptyState>
            )
          }
          columns={[
            { header: 'When', cell: ({ at }) => <When value={at} /> },
            {
              header: 'Who',
              cell: ({ actor, customer }) => <Named name={actor ?? '–'} detail={customer} />,
            },
            {
              header: 'What',
              cell: (record) => (
                <Named
                  name={record.target}
                  detail={[
                    record.action ?? auditTypes[record.type],
                    wholeOrganisation && record.project,
                  ]
                    .filter(Boolean)
                    .join(' · ')}
                  onClick={() => open((props) => <RecordDialog record={record} {...props} />)}
                />
              ),
            },
            {
              header: 'Decision',
              cell: ({ decision }) => decision && <VerdictBadge verdict={decision as Verdict} />,
            },
            { header: 'Outcome', cell: (record) => <Outcome {...record} /> },
            {
              header: 'Took',
              align: 'end',
              cell: ({ durationMs }) => (
                <span className="muted nowrap">{milliseconds(durationMs)}</span>
              ),
            },
          ]}
        />
      </Panel>
    </Page>
  );
}

function Outcome({ outcome }: AuditEntryFragment): ReactNode {
  const heldBack = [
    'approval_required',
    'authorization_required',
    'declined',
    'cancelled',
  ].includes(outcome);
  return (
    <Badge tone={outcome === 'ok' ? 'neutral' : heldBack ? 'warning' : 'danger'}>{outcome}</Badge>
  );
}

function RecordDialog({ record, onClose }: { record: AuditEntryFragment } & Closable): ReactNode {
  const { change } = useAuditFilter();
  const { actor, runId, rule, decision, requestId, inputTokens, outputTokens } = record;
  function narrow(terms: Record<string, string>): void {
    change(terms);
    onClose();
  }
  return (
    <Dialog
      wide
      title={record.target}
      description={record.action ?? auditTypes[record.type]}
      onClose={onClose}
    >
      <Facts
        facts={{
          When: record.at,
          Who: actor,
          Customer: record.customer,
          Project: record.project,
          Agent: record.agent,
          Through: record.door,
          'MCP client': record.client,
          Connection: record.connector,
          Decision: decision && <VerdictBadge verdict={decision as Verdict} />,
          Rule: rule && <code>{rule}</code>,
          'Approved by': record.approvedBy,
          Outcome: <Outcome {...record} />,
          Took: record.durationMs !== null && milliseconds(record.durationMs),
          'Answered by': record.providerModel,
          Tokens: inputTokens !== null && `${inputTokens} in, ${outputTokens ?? 0} out`,
          'Read from cache': record.cachedInputTokens,
          'Written to cache': record.cacheWriteTokens,
          Cost: record.cost ? costText(record.cost) : null,
          'Request ID': requestId && <code>{requestId}</code>,
        }}
      />
      {record.detail !== null && <Json label="Detail" value={record.detail} />}
      <div className="dialog-actions">
        {actor && <Button onClick={() => narrow({ actor })}>All by {actor}</Button>}
        {runId && <Button onClick={() => narrow({ runId })}>All in this run</Button>}
      </div>
    </Dialog>
  );
}
