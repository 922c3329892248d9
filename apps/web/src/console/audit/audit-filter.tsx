import { ListFilter, Search, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { useSearchParams } from 'react-router';
import { Button, Field, FormDialog, Input, Select, Time } from '../../ui/index.ts';
import type { AuditFilter, AuditType } from '../generated/operations.ts';
import { useDialogs } from '../parts/dialogs.tsx';
import { Choice, Options } from '../parts/filters.tsx';
import { textOf } from '../parts/text.ts';

export const auditTypes: Record<AuditType, string> = {
  call: 'Tool call',
  model: 'Model step',
  sampling: 'Sampling',
  approval: 'Approval',
  connection: 'Connection',
  admin: 'Admin change or sign-in',
};

const labels = {
  actor: 'Who',
  target: 'Tool path or target',
  connector: 'Connection',
  agent: 'Agent',
  client: 'MCP client',
  customer: 'Customer',
  outcome: 'Outcome',
  decision: 'Decision',
  runId: 'Run ID',
  from: 'From',
  to: 'Before',
  userId: 'User ID',
} satisfies Partial<Record<keyof AuditFilter, string>>;

type Terms = Record<string, string>;

/** The filter lives in the address, under the names that the export takes too. */
export function useAuditFilter(): {
  terms: Terms;
  filter: AuditFilter;
  change(terms: Terms): void;
} {
  const [params, setParams] = useSearchParams();
  const terms = Object.fromEntries(
    [...params].filter(
      ([name, value]) =>
        value && [...Object.keys(labels), 'search', 'type', 'failed'].includes(name),
    ),
  );
  return {
    terms,
    filter: { ...terms, failed: terms.failed ? terms.failed === 'true' : undefined },
    change: (changed) =>
      setParams(
        Object.entries({ ...terms, ...changed }).filter(([, value]) => value),
        { replace: true },
      ),
  };
}

const isTime = (name: string): boolean => name === 'from' || name === 'to';

/** An instant as a `datetime-local` input holds it. */
function localTime(instant: string | undefined): string {
  const time = new Date(instant ?? NaN);
  time.setMinutes(time.getMinutes() - time.getTimezoneOffset());
  return time.toJSON()?.slice(0, 16) ?? '';
}

export function AuditToolbar(): ReactNode {
  const { open } = useDialogs();
  const { terms, change } = useAuditFilter();

  async function apply(form: FormData): Promise<void> {
    const typed = Object.keys(labels).map((name) => [name, textOf(form, name)] as const);
    change(
      Object.fromEntries(
        typed.map(([name, text]) => [
          name,
          text && isTime(name) ? new Date(text).toISOString() : text,
        ]),
      ),
    );
  }

  function edit(): void {
    open((props) => (
      <FormDialog
        wide
        title="Filter"
        description="A record must match each field exactly. Times are in your time zone."
        submitLabel="Apply"
        onSubmit={apply}
        {...props}
      >
        <div className="field-grid">
          {Object.entries(labels).map(([name, label]) => (
            <Field key={name} label={label}>
              {name === 'decision' ? (
                <Select name={name} defaultValue={terms[name]}>
                  <Options
                    labels={{ '': 'Any', allow: 'Allowed', ask: 'Asked first', deny: 'Denied' }}
                  />
                </Select>
              ) : isTime(name) ? (
                <Input type="datetime-local" name={name} defaultValue={localTime(terms[name])} />
              ) : (
                <Input name={name} defaultValue={terms[name]} />
              )}
            </Field>
          ))}
        </div>
      </FormDialog>
    ));
  }

  return (
    <div className="toolbar">
      {/* It searches on Enter and not with each key, since a search that finds arguments is recorded. */}
      <form
        role="search"
        className="search audit-search"
        onSubmit={(event) => {
          event.preventDefault();
          change({ search: textOf(new FormData(event.currentTarget), 'search') });
        }}
      >
        <Search />
        <Input
          key={terms.search}
          autoFocus={Boolean(terms.search)}
          type="search"
          name="search"
          aria-label="Search the log"
          placeholder="An id, a person or a tool, then Enter"
          defaultValue={terms.search}
          onChange={({ target }) => target.value || change({ search: '' })}
        />
      </form>
      <Choice
        label="Kind"
        value={terms.type ?? ''}
        options={{ '': 'Any kind', ...auditTypes }}
        onChange={(type) => change({ type })}
      />
      <Choice
        label="Result"
        value={terms.failed ?? ''}
        options={{ '': 'Any result', false: 'Succeeded', true: 'Failed or refused' }}
        onChange={(failed) => change({ failed })}
      />
      <Button icon={ListFilter} onClick={edit}>
        Filter
      </Button>
      {Object.entries(labels).map(([name, label]) => {
        const value = terms[name];
        return (
          value && (
            <Button
              key={name}
              size="small"
              className="chip"
              icon={X}
              title="Remove this filter"
              onClick={() => change({ [name]: '' })}
            >
              <span className="truncate">
                {label}: {isTime(name) && localTime(value) ? <Time value={value} /> : value}
              </span>
            </Button>
          )
        );
      })}
    </div>
  );
}
