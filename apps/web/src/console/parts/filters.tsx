import { Search, SearchX } from 'lucide-react';
import { useEffect, useState, type ComponentProps, type ReactNode } from 'react';
import { useSearchParams } from 'react-router';
import { EmptyState, Input, Select, Tabs } from '../../ui/index.ts';
import type { States } from './display.tsx';

/** A value once it has stopped changing, compared as JSON. */
export function useSettled<Value>(value: Value): Value {
  const json = JSON.stringify(value);
  const [settled, setSettled] = useState(json);
  useEffect(() => {
    const timer = setTimeout(setSettled, 250, json);
    return () => clearTimeout(timer);
  }, [json]);
  return JSON.parse(settled) as Value;
}

/** A choice that is kept in the address, so that it can be linked to. */
export function useParam(name: string, fallback = ''): [string, (value: string) => void] {
  const [params, setParams] = useSearchParams();
  function set(value: string): void {
    const next = new URLSearchParams(params);
    if (value === fallback) next.delete(name);
    else next.set(name, value);
    setParams(next, { replace: true });
  }
  return [params.get(name) ?? fallback, set];
}

export function LinkedTabs({
  label,
  tabs,
}: Pick<ComponentProps<typeof Tabs>, 'label' | 'tabs'>): ReactNode {
  const [tab, setTab] = useParam('tab');
  const shown = tabs.find(({ value }) => value === tab) ?? tabs[0];
  return <Tabs label={label} tabs={tabs} value={shown?.value} onChange={setTab} />;
}

/** A search box, and its text once the typing pauses. */
export function useSearch(label: string): [string, ReactNode] {
  const [text, setText] = useState('');
  const box = (
    <span className="search">
      <Search />
      <Input
        type="search"
        aria-label={label}
        placeholder={label}
        value={text}
        onChange={({ target }) => setText(target.value)}
      />
    </span>
  );
  return [useSettled(text.trim()), box];
}

export function Options({ labels }: { labels: Record<string, string> }): ReactNode {
  return Object.entries(labels).map(([value, label]) => (
    <option key={value} value={value}>
      {label}
    </option>
  ));
}

interface ChoiceProps<Value extends string> {
  label: string;
  value: string;
  options: Record<Value, string>;
  onChange: (value: Value) => void;
}

/** A select with no visible label, for a toolbar. */
export function Choice<Value extends string>({
  label,
  value,
  options,
  onChange,
}: ChoiceProps<Value>): ReactNode {
  return (
    <Select
      aria-label={label}
      value={value}
      onChange={({ target }) => onChange(target.value as Value)}
    >
      <Options labels={options} />
    </Select>
  );
}

export function NoMatch(): ReactNode {
  return (
    <EmptyState icon={SearchX} title="Nothing matches">
      Try another search, or fewer filters.
    </EmptyState>
  );
}

/** The options of a filter by state. */
export function stateOptions<State extends string>(
  states: States<State>,
): Record<State | '', string> {
  const labels = Object.entries<States<State>[State]>(states).map(([state, [label]]) => [
    state,
    label,
  ]);
  return { '': 'Any status', ...Object.fromEntries(labels) };
}
