import { Circle, CircleCheck, CircleDot } from 'lucide-react';
import type { ReactNode } from 'react';
import type { PlanItem } from '#contracts';

const marks = {
  pending: { label: 'To do', Icon: Circle },
  in_progress: { label: 'In progress', Icon: CircleDot },
  done: { label: 'Done', Icon: CircleCheck },
};

export function Plan({ items }: { items: PlanItem[] }): ReactNode {
  const done = items.filter(({ status }) => status === 'done').length;
  return (
    <div className="plan">
      <p className="row">
        <strong className="grow">Plan</strong>
        <span className="muted small">
          {done} of {items.length} done
        </span>
      </p>
      <ol className="plain-list" aria-label="Plan">
        {items.map(({ title, status }, index) => {
          const { label, Icon } = marks[status];
          return (
            <li key={index} data-status={status}>
              <Icon role="img" aria-label={label} />
              <span className="grow">{title}</span>
            </li>
          );
        })}
      </ol>
    </div>
  );
}
