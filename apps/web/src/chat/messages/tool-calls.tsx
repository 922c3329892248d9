import {
  Ban,
  Check,
  ChevronRight,
  CircleAlert,
  CircleHelp,
  CircleSlash,
  Clock,
  Layers,
  TriangleAlert,
} from 'lucide-react';
import { useState, type ComponentType, type ReactNode } from 'react';
import { exactJson } from '#client';
import { callLabels, type Call, type CallState } from '#client/react';
import type { ToolResult } from '#contracts';
import { Alert, Badge, CodeBlock, Spinner, type Tone } from '../../ui/index.ts';
import { ToolResultView } from './tool-result.tsx';

/** `quiet` states are shown by their icon alone. */
const looks: Record<CallState, { tone: Tone; Icon: ComponentType; quiet?: boolean }> = {
  running: { tone: 'accent', Icon: Spinner, quiet: true },
  waiting: { tone: 'warning', Icon: Clock, quiet: true },
  unknown: { tone: 'neutral', Icon: CircleHelp },
  done: { tone: 'success', Icon: Check, quiet: true },
  failed: { tone: 'danger', Icon: CircleAlert },
  declined: { tone: 'neutral', Icon: Ban },
  not_sent: { tone: 'neutral', Icon: CircleSlash },
  may_have_run: { tone: 'warning', Icon: TriangleAlert },
};

const mostUnfolded = 5;

export function ToolCalls({ calls }: { calls: Call[] }): ReactNode {
  const rows = calls.map((call) => <ToolCall key={call.part.toolCallId} {...call} />);
  if (calls.length <= mostUnfolded) return <div className="calls">{rows}</div>;

  const counts = [...Map.groupBy(calls, ({ state }) => state)].map(
    ([state, group]) => `${group.length} ${callLabels[state].toLowerCase()}`,
  );
  return (
    <details className="calls">
      <summary className="call-summary">
        <Layers className="muted" />
        <span className="call-name">{calls.length} tool calls</span>
        <span className="grow muted">{counts.join(', ')}</span>
        <ChevronRight className="chevron" />
      </summary>
      {rows}
    </details>
  );
}

function ToolCall({ part, about, state }: Call): ReactNode {
  // A result can be large, so it is drawn only while it is open.
  const [open, setOpen] = useState(false);
  const { tone, Icon, quiet } = looks[state];
  const label = callLabels[state];
  const progress = state === 'running' ? about?.progress : undefined;
  return (
    <details className="call" onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary className="call-summary">
        <span className="call-state" data-tone={tone} role="img" aria-label={label} title={label}>
          <Icon />
        </span>
        <span className="call-name truncate">{about?.name ?? part.title ?? part.toolName}</span>
        <span className="grow truncate muted">
          {[about?.server, about?.account, progress?.message].filter(Boolean).join(' · ')}
        </span>
        {progress?.total !== undefined && (
          <progress aria-label="Progress" value={progress.progress} max={progress.total} />
        )}
        {!quiet && (
          <span aria-hidden>
            <Badge tone={tone}>{label}</Badge>
          </span>
        )}
        <ChevronRight className="chevron" />
      </summary>
      {open && (
        <div className="call-body">
          <CodeBlock wrap label="Arguments" code={exactJson(part.input)} />
          {part.state === 'output-available' && (
            <ToolResultView result={part.output as ToolResult} />
          )}
          {part.state === 'output-error' && <Alert tone={tone}>{part.errorText}</Alert>}
        </div>
      )}
    </details>
  );
}
