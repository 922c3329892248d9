import { Check, ChevronRight, CircleAlert, CircleSlash, Clock, Layers } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { exactJson } from '#client';
import type { ToolResult } from '#contracts';
import { CodeBlock, Spinner } from '../../ui/index.ts';
import type { Call } from './group-calls.ts';
import { ToolResultView } from './tool-result.tsx';

const states = {
  running: { label: 'Running', tone: 'accent', Icon: Spinner },
  waiting: { label: 'Waiting', tone: 'warning', Icon: Clock },
  ended: { label: 'No result', tone: 'neutral', Icon: CircleSlash },
  done: { label: 'Done', tone: 'success', Icon: Check },
  failed: { label: 'Failed', tone: 'danger', Icon: CircleAlert },
} as const;

type CallState = keyof typeof states;

const mostUnfolded = 5;

/** `unfinished` is the state of any call that has no result yet. */
export function ToolCalls({
  calls,
  unfinished,
}: {
  calls: Call[];
  unfinished: CallState;
}): ReactNode {
  const stated = calls.map((call) => ({ ...call, state: stateOf(call) ?? unfinished }));
  const rows = stated.map((call) => <ToolCall key={call.part.toolCallId} {...call} />);
  if (calls.length <= mostUnfolded) return <div className="calls">{rows}</div>;

  const counts = Object.entries(
    Object.groupBy(stated, ({ state }) => states[state].label.toLowerCase()),
  );
  return (
    <details className="calls">
      <summary className="call-summary">
        <Layers className="muted" />
        <span className="call-name">{calls.length} tool calls</span>
        <span className="grow truncate muted">
          {counts.map(([label, group]) => `${group?.length} ${label}`).join(', ')}
        </span>
        <ChevronRight className="chevron" />
      </summary>
      {rows}
    </details>
  );
}

function stateOf({ part }: Call): CallState | undefined {
  if (part.state === 'output-available')
    return (part.output as ToolResult).isError ? 'failed' : 'done';
  return part.state === 'output-error' ? 'failed' : undefined;
}

function ToolCall({ part, about, state }: Call & { state: CallState }): ReactNode {
  // A result can be large, so it is drawn only while it is open.
  const [open, setOpen] = useState(false);
  const { label, tone, Icon } = states[state];
  const progress = state === 'running' ? about?.progress : undefined;
  return (
    <details className="call" onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary className="call-summary">
        <span className="call-state" data-tone={tone} role="img" aria-label={label} title={label}>
          <Icon />
        </span>
        <span className="call-name truncate">{about?.name ?? part.title ?? part.toolName}</span>
        <span className="grow truncate muted">
          {[about?.server, progress?.message].filter(Boolean).join(' · ')}
        </span>
        {progress?.total !== undefined && (
          <progress aria-label="Progress" value={progress.progress} max={progress.total} />
        )}
        <ChevronRight className="chevron" />
      </summary>
      {open && (
        <div className="call-body">
          <CodeBlock wrap label="Arguments" code={exactJson(part.input)} />
          {part.state === 'output-available' && (
            <ToolResultView result={part.output as ToolResult} />
          )}
          {part.state === 'output-error' && <CodeBlock wrap label="Error" code={part.errorText} />}
        </div>
      )}
    </details>
  );
}
