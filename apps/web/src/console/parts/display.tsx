import { ChevronLeft } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { exactJson, exactText } from '#client';
import {
  Avatar,
  Badge,
  CodeBlock,
  CopyButton,
  Field,
  Input,
  Time,
  type Tone,
} from '../../ui/index.ts';

/** Labelled values. One with no value is left out. */
export function Facts({ facts }: { facts: Record<string, ReactNode> }): ReactNode {
  return (
    <dl className="facts">
      {Object.entries(facts)
        .filter(([, value]) => value || value === 0)
        .map(([label, value]) => (
          <div key={label}>
            <dt>{label}</dt>
            <dd>{value}</dd>
          </div>
        ))}
    </dl>
  );
}

export function CopyField({
  label,
  hint,
  value,
}: {
  label: string;
  hint?: ReactNode;
  value: string;
}): ReactNode {
  return (
    <Field label={label} hint={hint}>
      <div className="inline">
        <Input mono readOnly value={value} onFocus={({ target }) => target.select()} />
        <CopyButton text={value} label={`Copy ${label}`} />
      </div>
    </Field>
  );
}

export function ToolPath({ path }: { path: string }): ReactNode {
  return (
    <span className="inline nowrap">
      <code>{path}</code>
      <CopyButton text={path} label={`Copy ${path}`} />
    </span>
  );
}

interface NamedProps {
  name: string;
  detail?: ReactNode;
  avatar?: 'round' | 'square';
  to?: string;
  onClick?: () => void;
}

/** The first cell of a row: a name, which may open the thing, over a line about it. */
export function Named({ name, detail, avatar, to, onClick }: NamedProps): ReactNode {
  return (
    <div className="named">
      {avatar && <Avatar name={name} square={avatar === 'square'} />}
      <div>
        {to && (
          <Link className="named-name truncate" to={to}>
            {name}
          </Link>
        )}
        {onClick && (
          <button type="button" className="named-name truncate" onClick={onClick}>
            {name}
          </button>
        )}
        {!to && !onClick && <span className="named-name truncate">{name}</span>}
        {detail && <span className="named-detail muted small">{detail}</span>}
      </div>
    </div>
  );
}

/** The label and the tone of each state that something can be in. */
export type States<State extends string> = Record<State, [label: string, tone: Tone]>;

export function StateBadge<State extends string>({
  states,
  state,
}: {
  states: States<State>;
  state: State;
}): ReactNode {
  const [label, tone] = states[state];
  return (
    <Badge dot tone={tone}>
      {label}
    </Badge>
  );
}

export function Tags({ names }: { names: readonly string[] }): ReactNode {
  if (names.length === 0) return <span className="muted">None</span>;
  return (
    <span className="tags">
      {names.map((name) => (
        <Badge key={name}>{name}</Badge>
      ))}
    </span>
  );
}

export function When({
  value,
  otherwise = 'Never',
}: {
  value: string | null | undefined;
  otherwise?: string;
}): ReactNode {
  return <span className="muted nowrap">{value ? <Time value={value} /> : otherwise}</span>;
}

export function Json({ label, value }: { label: string; value: unknown }): ReactNode {
  return <CodeBlock wrap label={label} code={exactJson(value)} />;
}

const diffTones: Record<string, Tone> = { '+': 'success', '-': 'danger', '@': 'neutral' };

/** A unified diff, from its first hunk on. */
export function Diff({ diff }: { diff: string }): ReactNode {
  const lines = exactText(diff)
    .slice(Math.max(0, diff.search(/^@@/m)))
    .trimEnd()
    .split('\n');
  return (
    <pre className="diff" tabIndex={0}>
      {lines.map((line, index) => (
        <span key={index} data-tone={diffTones[line.charAt(0)]}>
          {line}
        </span>
      ))}
    </pre>
  );
}

export function BackLink({ to, children }: { to: string; children: ReactNode }): ReactNode {
  return (
    <Link className="back-link" to={to}>
      <ChevronLeft />
      {children}
    </Link>
  );
}

/** A line of a list that explains one control. */
export function Setting({
  title,
  description,
  children,
}: {
  title: string;
  description: ReactNode;
  children: ReactNode;
}): ReactNode {
  return (
    <li className="setting">
      <div className="grow">
        <strong>{title}</strong>
        <p className="muted small">{description}</p>
      </div>
      {children}
    </li>
  );
}
