import { Download, RefreshCw, ScrollText } from 'lucide-react';
import type { ReactNode } from 'react';
import { encode, exactText } from '#client';
import { useSession } from '../../session/session.tsx';
import { EmptyState, Page, Panel } from '../../ui/index.ts';
import { useReload } from '../api/graphql.ts';
import type { AuditEntryFragment } from '../generated/operations.ts';
import { ActionButton } from '../parts/actions.tsx';
import { useDialogs } from '../parts/dialogs.tsx';
import { When } from '../parts/display.tsx';
import { NoMatch } from '../parts/filters.tsx';
import { PagedTable } from '../parts/paging.tsx';
import { AuditToolbar, useAuditFilter } from './audit-filter.tsx';
import { Outcome, RecordDialog, recordsQuery } from './record-dialog.tsx';
import { placeOf, sentenceOf } from './sentences.ts';
import './audit.css';

export default function AuditPage({
  wholeOrganisation,
}: {
  wholeOrganisation?: boolean;
}): ReactNode {
  const { organisation, project } = useSession();
  const reload = useReload();
  const { terms, filter } = useAuditFilter();
  const scope =
    encode`/v1/orgs/${organisation.slug}` +
    (wholeOrganisation ? '' : encode`/projects/${project!.slug}`);

  return (
    <Page
      title={wholeOrganisation ? 'Organisation audit' : 'Audit log'}
      description={`Who did what, in ${wholeOrganisation ? 'every project and the organisation itself' : 'this project'}. A search also finds and shows the arguments of calls, and that is recorded too.`}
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
          query={recordsQuery(wholeOrganisation)}
          variables={{ filter, withArguments: Boolean(terms.search) }}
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
            {
              header: 'What happened',
              cell: (record) => <Entry record={record} wholeOrganisation={wholeOrganisation} />,
            },
            { header: 'Outcome', cell: (record) => <Outcome record={record} /> },
            { header: 'When', cell: ({ at }) => <When value={at} /> },
          ]}
        />
      </Panel>
    </Page>
  );
}

function Entry(props: { record: AuditEntryFragment; wholeOrganisation?: boolean }): ReactNode {
  const { record, wholeOrganisation } = props;
  const { open } = useDialogs();
  const about = [
    record.action ?? record.target,
    placeOf(record),
    record.customer,
    wholeOrganisation && record.project,
  ];
  return (
    <div className="audit-entry">
      <button
        type="button"
        className="named-name"
        onClick={() => open((dialog) => <RecordDialog {...props} {...dialog} />)}
      >
        {exactText(sentenceOf(record))}
      </button>
      {record.arguments != null && <code>{exactText(JSON.stringify(record.arguments))}</code>}
      <span className="muted small">{exactText(about.filter(Boolean).join(' · '))}</span>
    </div>
  );
}
