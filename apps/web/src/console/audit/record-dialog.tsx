import { Eye } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Badge, Button, Dialog } from '../../ui/index.ts';
import { useSend } from '../api/graphql.ts';
import {
  AuditRecordsDocument,
  OrganisationAuditRecordsDocument,
  type AuditEntryFragment,
  type Verdict,
} from '../generated/operations.ts';
import { ActionButton } from '../parts/actions.tsx';
import type { Closable } from '../parts/dialogs.tsx';
import { Facts, Json } from '../parts/display.tsx';
import { milliseconds } from '../parts/text.ts';
import { VerdictBadge } from '../policy/verdicts.tsx';
import { costText } from '../usage/spending.ts';
import { auditTypes, useAuditFilter } from './audit-filter.tsx';
import { accountOf, outcomeOf, placeOf, sentenceOf } from './sentences.ts';

export function recordsQuery(wholeOrganisation?: boolean): typeof AuditRecordsDocument {
  return wholeOrganisation ? OrganisationAuditRecordsDocument : AuditRecordsDocument;
}

export function Outcome({ record }: { record: AuditEntryFragment }): ReactNode {
  const [label, tone] = outcomeOf(record);
  return <Badge tone={tone}>{label}</Badge>;
}

interface RecordProps {
  record: AuditEntryFragment;
  wholeOrganisation?: boolean;
}

export function RecordDialog({ onClose, ...props }: RecordProps & Closable): ReactNode {
  const { record } = props;
  const { change } = useAuditFilter();
  const { actor, runId, rule, decision, requestId, inputTokens, outputTokens } = record;
  function narrow(terms: Record<string, string>): void {
    change({ search: '', ...terms });
    onClose();
  }
  return (
    <Dialog wide title={auditTypes[record.type]} description={sentenceOf(record)} onClose={onClose}>
      <Facts
        facts={{
          When: record.at,
          Who: actor,
          What: <code>{[record.action, record.target].filter(Boolean).join(' ')}</code>,
          Customer: record.customer,
          Project: record.project,
          Agent: record.agent,
          Where: placeOf(record),
          Connection: record.connector,
          Account: accountOf(record) ?? record.accountId,
          Decision: decision && <VerdictBadge verdict={decision as Verdict} />,
          Rule: rule && <code>{rule}</code>,
          'Approved by': record.approvedBy,
          Outcome: (
            <>
              <Outcome record={record} /> <code>{record.outcome}</code>
            </>
          ),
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
      {record.hasArguments && <Arguments {...props} />}
      <div className="dialog-actions">
        {actor && <Button onClick={() => narrow({ actor })}>All by {actor}</Button>}
        {runId && <Button onClick={() => narrow({ runId })}>All in this run</Button>}
      </div>
    </Dialog>
  );
}

/** They are fetched only on request, since each reading is recorded. */
function Arguments({ record, wholeOrganisation }: RecordProps): ReactNode {
  const send = useSend();
  const [shown, setShown] = useState(record.arguments);
  async function reveal(): Promise<void> {
    const filter = {
      id: record.id,
      from: record.at,
      to: new Date(Date.parse(record.at) + 1).toISOString(),
    };
    const { records } = await send(recordsQuery(wholeOrganisation), {
      filter,
      withArguments: true,
    });
    setShown(records.nodes[0]?.arguments ?? null);
  }
  if (shown === null) return <p className="muted">Its arguments can no longer be read here.</p>;
  if (shown !== undefined) return <Json label="Arguments" value={shown} />;
  return (
    <div className="row">
      <ActionButton icon={Eye} action={reveal}>
        Show arguments
      </ActionButton>
      <span className="muted small">The log will say that you read them.</span>
    </div>
  );
}
