import { ChevronDown, ChevronRight } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { GangwayError } from '#contracts';
import { Badge, Button, Checkbox, IconButton, Input } from '../../../ui/index.ts';
import type { OutlineFragment } from '../../generated/operations.ts';
import './rest.css';

type Operation = OutlineFragment['operations'][number];

interface PickerProps {
  operations: Operation[];
  chosen: ReadonlySet<string>;
  onChange: (chosen: Set<string>) => void;
}

/** Groups start open while they hold no more than this together. */
const mostShown = 60;

const onlyReads = ({ method }: Operation): boolean => method === 'GET' || method === 'HEAD';
const usable = (operations: Operation[]): Operation[] => operations.filter((one) => !one.problem);

export function selectedIn(operations: Operation[]): Set<string> {
  return new Set(usable(operations).flatMap(({ name, selected }) => (selected ? name : [])));
}

/** The connector's `operations`. With all of them it is left out, so that new ones arrive too. */
export function operationsKey(
  operations: Operation[],
  chosen: ReadonlySet<string>,
): string[] | null {
  if (chosen.size === 0)
    throw new GangwayError('invalid_request', 'Choose at least one operation.');
  return chosen.size === usable(operations).length ? null : [...chosen].sort();
}

export function OperationPicker({ operations, chosen, onChange }: PickerProps): ReactNode {
  const [search, setSearch] = useState('');
  const [toggled, setToggled] = useState<Record<string, boolean>>({});
  const words = search.toLowerCase().split(/\s+/);
  const found = operations.filter(({ name, method, path, summary, tags }) => {
    const text = [name, method, path, summary, ...tags].join(' ').toLowerCase();
    return words.every((word) => text.includes(word));
  });
  const groups = [...new Set(found.map(({ tags }) => tags[0] ?? 'Other'))];

  /** Of these operations, chooses those that are wanted and no others. */
  function choose(among: Operation[], wanted: (operation: Operation) => boolean): void {
    const next = new Set(chosen);
    for (const operation of usable(among))
      next[wanted(operation) ? 'add' : 'delete'](operation.name);
    onChange(next);
  }

  function group(tag: string): ReactNode {
    const members = found.filter(({ tags }) => (tags[0] ?? 'Other') === tag);
    const count = members.filter(({ name }) => chosen.has(name)).length;
    const whole = count > 0 && count === usable(members).length;
    const open = toggled[tag] ?? found.length <= mostShown;
    return (
      <li key={tag}>
        <div className="operation-group">
          <IconButton
            size="small"
            label={`Operations of ${tag}`}
            icon={open ? ChevronDown : ChevronRight}
            aria-expanded={open}
            onClick={() => setToggled({ ...toggled, [tag]: !open })}
          />
          <Checkbox label={tag} checked={whole} onChange={() => choose(members, () => !whole)} />
          <span className="muted small">
            {count} of {members.length}
          </span>
        </div>
        {open && (
          <ul className="plain-list">
            {members.map((one) => (
              <li key={one.name} className="operation">
                <Checkbox
                  label={one.name}
                  checked={chosen.has(one.name)}
                  disabled={Boolean(one.problem)}
                  onChange={({ target }) => choose([one], () => target.checked)}
                />
                <Badge
                  tone={onlyReads(one) ? 'neutral' : one.method === 'DELETE' ? 'danger' : 'warning'}
                >
                  {one.method}
                </Badge>
                <p className="muted small">
                  {one.problem ? `Cannot be served. ${one.problem}` : (one.summary ?? one.path)}
                </p>
              </li>
            ))}
          </ul>
        )}
      </li>
    );
  }

  return (
    <div className="operation-picker stack" role="group" aria-label="Operations">
      <div className="row">
        <Input
          type="search"
          aria-label="Search operations"
          placeholder="Search operations"
          value={search}
          onChange={({ target }) => setSearch(target.value)}
          onKeyDown={(event) => event.key === 'Enter' && event.preventDefault()}
        />
        <Button onClick={() => choose(found, () => true)}>All</Button>
        <Button onClick={() => choose(found, onlyReads)}>Only reads</Button>
        <Button onClick={() => choose(found, () => false)}>None</Button>
      </div>
      <ul className="plain-list operation-groups">
        {groups.map(group)}
        {groups.length === 0 && <li className="operation-group muted">No operation matches.</li>}
      </ul>
      <p className="muted small" role="status">
        {chosen.size} of {operations.length} operations chosen. Each becomes a tool.
        {chosen.size === usable(operations).length && ' So will any that the document gains.'}
      </p>
    </div>
  );
}
